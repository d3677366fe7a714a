//! The walk over a module's files and blocks.

use rustc_hash::FxHashSet;

use super::expression::expression;
use super::stringify;
use super::{ignore_changes, outputs, provisioners, sets, variables};
use crate::analysis::dialect::{FIRST_MODERN, is_map_as_block};
use crate::analysis::{Kinds, Parameter, Symbol, SymbolKind, Ty, USUAL_MAPS, Values};
use crate::rules::Severity;
use crate::rules::legacy::draft::{Draft, Outcome, Traced};
use crate::rules::legacy::evidence::Difference;
use crate::rules::legacy::structure::blocks::Written;
use crate::rules::legacy::structure::{Walk, blocks, calls, maps, names, providers};
use crate::rules::legacy::want::{Purpose, Want};
use crate::rules::legacy::{Respelled, UPGRADE};
use crate::rules::types::Convention;
use crate::schema::{Type, namespace_of};
use crate::syntax::literal::is_identifier;
use crate::syntax::{Code, Entry, Kind, Node, Place};
use crate::workspace::{Fault, FileKind, ModuleId};

/// What the walks over several modules share.
pub struct Walker<'r, 'a> {
    pub values: Values<'r, 'a>,
    pub respelled: &'r Respelled,
    /// The values of the root outputs that are made from something sensitive.
    pub sensitive: &'r FxHashSet<Node<'a>>,
    pub traced: Traced<'a>,
}

pub fn walk<'a>(walker: &mut Walker<'_, 'a>, module: ModuleId) -> Outcome<'a> {
    let (workspace, respelled) = (walker.values.index.workspace, walker.respelled);
    let mut draft = Draft::new(&UPGRADE, &walker.values, module);
    draft.traced = std::mem::take(&mut walker.traced);
    names::reserved_variables(&mut draft);
    names::respelled_labels(&mut draft, respelled);
    for member in &workspace.module(module).members {
        let file = workspace.file(member.file);
        let (FileKind::Config | FileKind::Values, Ok(tree)) = (file.kind, file.tree()) else { continue };
        if matches!(file.fault(), Some(Fault::Json)) {
            draft.proves_legacy();
        }
        draft.enter(tree.root());
        match file.kind {
            FileKind::Config => configuration(&mut draft, tree.root(), walker.sensitive),
            _ => variables::var_file(&mut draft, tree.root()),
        }
    }
    respelled_literals(&mut draft, respelled);
    settings(&mut draft);
    walker.traced = std::mem::take(&mut draft.traced);
    draft.finish()
}

fn configuration<'a>(draft: &mut Draft<'_, 'a>, root: Node<'a>, sensitive: &FxHashSet<Node<'a>>) {
    let convention = Convention::of_file(root);
    for block in root.entries() {
        match block.name() {
            "variable" => variables::variable(draft, block, &convention),
            "module" => module_call(draft, block),
            "output" => outputs::output(draft, block, sensitive),
            "locals" => maps::arguments::<Legacy>(draft, block, |_, _| Ty::Any),
            "resource" | "data" | "provider" => {
                blocks::body::<Legacy>(draft, block);
                provisioners::provisioners(draft, block);
            }
            "terraform" => {
                providers::terraform_block(draft, block, |range| range.is_none_or(|range| range.lowest < FIRST_MODERN));
            }
            "atlas" => {
                draft.proves_legacy();
                let help = "remove it, and configure a `remote` backend if one is needed";
                draft.error(block.key(), "the `atlas` block was removed in Terraform 0.12", help);
            }
            _ => {}
        }
    }
}

fn respelled_literals(draft: &mut Draft, respelled: &Respelled) {
    for file in draft.index.workspace.members(draft.module, FileKind::Config) {
        let Some(respelling) = respelled.get(&file.id) else { continue };
        let place = |span| Place { file: file.id, span: file.to_current(span) };
        for &heredoc in &respelling.crlf_heredocs {
            let message = "0.11 read this heredoc with LF line endings, so it now has them";
            let help = "keep git from converting them, with `*.tf eol=lf` in .gitattributes";
            draft.out.findings.push(draft.finding(Severity::Note, place(heredoc), message, help));
        }
        // Of a file that today's Terraform rejects, there is no second reading.
        let has_one_reading = respelling.was_rejected && draft.out.is_marked_modern;
        if let Some(first) = respelling.literals.first().filter(|_| !has_one_reading) {
            let difference = Difference { how: "0.11 read this literal differently", place: place(first.span) };
            draft.out.evidence.differences.push(difference);
        }
    }
}

fn settings(draft: &mut Draft) {
    // Unless something else shows it, an upgraded module says that it is no longer 0.11.
    let needs_version = !draft.out.is_marked_modern && !draft.out.evidence.differences.is_empty();
    let listing = providers::listing(draft.index, draft.module);
    let mut requirements = providers::used_in(draft.index, draft.module);
    requirements.retain(|name, _| listing.is_none_or(|listing| listing.entry(name).is_none()));
    for (name, requirement) in &mut requirements {
        requirement.namespace = namespace_of(name);
        if requirement.namespace != Some("hashicorp") && draft.out.is_marked_modern {
            draft.differs(
                requirement.first_use,
                "0.11 found this provider by its name alone, and today it needs a `source`",
            );
        }
        if requirement.namespace.is_none() {
            let message = format!("the provider `{name}` needs a `source`, and tfmigrate does not know it");
            draft.error(requirement.first_use, message, "add it to `required_providers`");
        }
    }
    providers::declare(draft, requirements, needs_version);
}

fn module_call<'a>(draft: &mut Draft<'_, 'a>, block: Node<'a>) {
    let callee = draft.index.callee(draft.module, block.label_name(0));
    if callee.is_some() {
        calls::local_source(draft, block, |_| true);
    }
    let is_taken = |entry: &Node| callee.is_none() && matches!(entry.name(), "count" | "for_each" | "depends_on");
    for entry in block.entries().filter(is_taken) {
        draft.differs(entry, "0.11 passed this to a variable of the module");
        let message =
            format!("in 0.11 `{}` was a variable of this module; today Terraform takes it for itself", entry.name());
        draft.error(entry.key(), message, "move to a version of the module that has renamed the variable");
    }
    maps::arguments::<Legacy>(draft, block, |draft, argument| {
        let variable = Symbol::new(SymbolKind::Variable, argument.name());
        let declaration = |callee| Some((callee, *draft.index.declarations(callee, variable).first()?));
        match callee.and_then(declaration) {
            Some((callee, variable)) if draft.index.is_legacy(callee) => variables::taken_as(draft, variable, argument),
            Some((_, variable)) => {
                variable.value_of("type").map(Ty::read).filter(|ty| matches!(ty, Ty::Map(_))).unwrap_or(Ty::Any)
            }
            None => Ty::Any,
        }
    });
}

pub struct Legacy;

impl Walk for Legacy {
    fn expression<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>, want: Want) {
        expression(draft, node, want);
    }

    fn argument<'a>(draft: &mut Draft<'_, 'a>, entries: &[Node<'a>]) -> Option<Vec<Entry>> {
        let (entry, value) = (entries[0], entries[0].value());
        let reads_state = || Symbol::declared_by(entry.owner()).is_some_and(|(symbol, _)| symbol.reads_state());
        let is_in_lifecycle = || {
            entry.ancestors().skip(1).find(|outer| outer.is_entry()).is_some_and(|outer| outer.name() == "lifecycle")
        };
        match entry.name() {
            "depends_on" | "provider" if entry.owner().is_top_level() => {}
            "count" if entry.owner().is_top_level() => expression(draft, value, Want::INTEGER),
            "ignore_changes" if is_in_lifecycle() => return ignore_changes::rewrite(draft, entry),
            "environment" if reads_state() => {
                draft.proves_legacy();
                draft.replace(entry.key().name_span(), "workspace");
                expression(draft, value, Want::TEXT);
            }
            _ => return provider_argument(draft, entries),
        }
        None
    }

    fn is_map<'a>(draft: &mut Draft<'_, 'a>, block: Node<'a>) -> bool {
        if is_map_as_block(draft.index, draft.site(block)) {
            return true;
        }
        note_lack_of_schema(draft, block) && USUAL_MAPS.contains(&block.name())
    }
}

fn provider_argument<'a>(draft: &mut Draft<'_, 'a>, entries: &[Node<'a>]) -> Option<Vec<Entry>> {
    let (entry, value) = (entries[0], entries[0].value());
    let parameter = draft.index.parameter(draft.site(entry));
    if let Some(written) = Written::of(entry, &parameter) {
        if let Written::Computed(field) = &written {
            let fields = field.nested().into_iter().flat_map(|record| record.fields());
            for (name, _) in fields.filter(|(_, field)| matches!(field.ty(), Type::String)) {
                stringify::under_key(draft, value, Purpose::Digits, Some(name));
            }
        }
        return written.into_blocks::<Legacy>(draft, entry);
    }
    let is_in_doubt = match value.kind() {
        Kind::Object => !draft.is_in_json() && entry.entries().all(|item| is_identifier(item.name())),
        kind => kind == Kind::Bool,
    };
    if is_in_doubt {
        note_lack_of_schema(draft, entry);
    }
    let ty = parameter.ty();
    let is_list = matches!(ty, Ty::List(_) | Ty::Set(_));
    // 0.11 let a lone string stand for a list of one.
    if is_list && draft.value_of(value).is(Kinds::PRIMITIVE) {
        draft.proves_legacy();
        let only = draft.changed_code(value, |draft| expression(draft, value, Want::of(&ty).element()));
        draft.editor.replace(value, Code::tuple([only]));
        return None;
    }
    if matches!(ty, Ty::List(_)) {
        sets::check_order(draft, value);
    }
    maps::assignment::<Legacy>(draft, entries, Want::of(&ty));
    None
}

/// Without a schema, nothing tells a map from a block, or a boolean argument from a string one.
/// True if that is so for `entry`.
fn note_lack_of_schema<'a>(draft: &mut Draft<'_, 'a>, entry: Node<'a>) -> bool {
    let block = entry.owner();
    let has_no_schema = block.is_top_level()
        && matches!(draft.index.parameter(draft.site(entry)), Parameter::Unknown)
        && draft.index.records(draft.site(block)).next().is_none();
    if has_no_schema {
        let provider = block.label_name(0).split('_').next().unwrap_or_default();
        let doubt = match entry.value().kind() {
            Kind::Bool => "this is left as a boolean; if it takes a string, 0.11 passed \"1\" or \"0\"",
            Kind::Body if USUAL_MAPS.contains(&entry.name()) => "this is taken for a map by its name",
            Kind::Body => "this is left as a block, but may be a map",
            _ => "this is left as a map, but may be a block",
        };
        let help = "pass the provider's schema with `--schema`, or check with `terraform validate`";
        draft.note(entry.key(), format!("with no schema for `{provider}`, {doubt}"), help);
    }
    has_no_schema
}
