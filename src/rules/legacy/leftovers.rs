//! The walk over half-migrated code. It already runs on 0.12 or later, so only what is an error changes.

use rayon::prelude::*;

use super::combine::combine;
use super::draft::{Draft, Outcome};
use super::structure::blocks::Written;
use super::structure::maps::by_name;
use super::structure::{Walk, blocks, brackets, calls, maps, names, providers, references};
use super::want::Want;
use super::{CHUNK, LEFTOVERS, Respelled};
use crate::analysis::dialect::is_map_as_block;
use crate::analysis::{Index, Kinds, Parameter, Reference, Symbol, SymbolKind, Target, Ty, Values};
use crate::rules::syntax::is_attempted;
use crate::rules::{Fix, Proposal};
use crate::schema::namespace_of;
use crate::syntax::{Edit, Entry, FileId, Kind, Node, Place, Role, Span};
use crate::workspace::{FileKind, ModuleId};

/// Fixes what current Terraform rejects in modules that are otherwise modern.
pub fn leftovers(index: &Index, modules: &[ModuleId], respelled: &Respelled) -> Vec<Proposal> {
    let walk_all = |modules: &[ModuleId]| {
        let values = Values::new(index);
        modules.iter().map(|&module| walk(&values, module, respelled)).collect::<Vec<_>>()
    };
    let mut found = combine(&LEFTOVERS, index, modules, modules.par_chunks(CHUNK).flat_map_iter(walk_all).collect());
    if !found.obstacles.is_empty() {
        return found.obstacles.into_iter().map(Proposal::from).collect();
    }
    let mut proposals = Vec::new();
    if !respelled.is_empty() {
        let files = modules.iter().flat_map(|&module| &index.workspace.module(module).members);
        proposals.extend(files.filter_map(|member| respelling(index, member.file, respelled)));
    }
    let block_of = |(file, edit): &(FileId, Edit)| {
        let file = index.workspace.file(*file);
        let tree = file.tree().ok().filter(|_| file.kind == FileKind::Config);
        (file.id, tree.and_then(|tree| tree.node_at(edit.span.start())).map(|node| node.top_level().span()))
    };
    found.edits.sort_by_key(|(file, edit)| (*file, edit.span));
    for edits in found.edits.chunk_by(|a, b| block_of(a) == block_of(b)) {
        proposals.extend(propose(edits, "current Terraform rejects this 0.11 construct"));
    }
    for edits in &found.spanning {
        proposals.extend(propose(edits, "this module declares its providers or variables as 0.11 did"));
    }
    proposals.extend(found.findings.into_iter().map(Proposal::from));
    proposals
}

fn propose(edits: &[(FileId, Edit)], message: &'static str) -> Option<Proposal> {
    let (file, edit) = edits.first()?;
    let place = Place { file: *file, span: edit.span };
    Some(Proposal::new(&LEFTOVERS, place, message, Fix::from(edits.to_vec()).splittable()))
}

fn respelling(index: &Index, file: FileId, respelled: &Respelled) -> Option<Proposal> {
    let respelling = respelled.get(&file)?;
    let first = respelling.structure.iter().chain(&respelling.literals).map(|edit| edit.span).min()?;
    let span = Span::at(index.workspace.file(file).to_current(first).start());
    let fix = Fix { adopts: vec![file], ..Fix::default() }.splittable();
    Some(Proposal::new(&LEFTOVERS, Place { file, span }, "only 0.11 can parse this", fix))
}

fn walk<'a>(values: &Values<'_, 'a>, module: ModuleId, respelled: &Respelled) -> Outcome<'a> {
    let (index, workspace) = (values.index, values.index.workspace);
    let mut draft = Draft::new(&LEFTOVERS, values, module);
    names::reserved_variables(&mut draft);
    names::respelled_labels(&mut draft, respelled);
    for tree in workspace.trees(module, FileKind::Config).filter(|tree| !tree.is_json()) {
        draft.enter(tree.root());
        tree.root().entries().for_each(|block| top_level(&mut draft, block));
    }
    for tree in workspace.trees(module, FileKind::Values).filter(|tree| !tree.is_json()) {
        draft.enter(tree.root());
        maps::arguments::<Leftovers>(&mut draft, tree.root(), |_, _| Ty::Any);
    }
    let within_blocks = draft.lay_out();
    draft.out.edits.extend(within_blocks);

    if workspace.blocks(module, "provider").any(|block| block.entry("version").is_some()) {
        let mut pinned = providers::used_in(index, module);
        pinned.retain(|_, requirement| requirement.versions.iter().any(|version| !version.tree().is_json()));
        // The code has been running with the default source, and its state says so.
        for (name, requirement) in &mut pinned {
            requirement.namespace = namespace_of(name).filter(|&namespace| namespace == "hashicorp");
        }
        providers::declare(&mut draft, pinned, false);
        let across_blocks = draft.lay_out();
        draft.out.spanning.extend(across_blocks);
    }
    draft.finish()
}

fn top_level<'a>(draft: &mut Draft<'_, 'a>, block: Node<'a>) {
    let mut map_called = |name: &str| {
        for entries in by_name(block, |entry| entry.name() == name).iter().filter(|entries| entries[0].name() == name) {
            maps::assignment::<Leftovers>(draft, entries, Want::Anything);
        }
    };
    match block.name() {
        "variable" if block.entry("default").is_some_and(|default| default.kind() == Kind::Block) => {
            map_called("default")
        }
        "output" => map_called("value"),
        "module" => module_call(draft, block),
        "locals" => maps::arguments::<Leftovers>(draft, block, |_, _| Ty::Any),
        "resource" | "data" | "provider" => blocks::body::<Leftovers>(draft, block),
        "terraform" => {
            providers::terraform_block(draft, block, |range| range.as_ref().is_some_and(providers::allows_only_legacy));
        }
        _ => {}
    }
}

fn module_call<'a>(draft: &mut Draft<'_, 'a>, block: Node<'a>) {
    let callee = draft.index.callee(draft.module, block.label_name(0));
    if callee.is_some() {
        // Three names make the address of a module in the registry.
        calls::local_source(draft, block, |source| source.matches('/').count() != 2);
    }
    maps::arguments::<Leftovers>(draft, block, |draft, argument| {
        // Only brackets can be the wrong shape for a variable.
        let callee = callee.filter(|&callee| argument.value().kind() == Kind::Tuple && !draft.index.is_legacy(callee));
        let variable = Symbol::new(SymbolKind::Variable, argument.name());
        callee.and_then(|callee| draft.index.scope(callee).argument(variable, "type")).map_or(Ty::Any, Ty::read)
    });
}

struct Leftovers;

impl Walk for Leftovers {
    fn expression<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>, want: Want) {
        let mark = draft.mark();
        for traversal in node.descendants().filter(|node| node.kind() == Kind::Traversal) {
            let base = traversal.find(Role::Base).filter(|base| base.kind() == Kind::Name);
            match base.filter(|base| !matches!(base.text(), "var" | "local" | "module")).map(Target::of) {
                Some(Target::Builtin) => _ = references::builtin(draft, traversal),
                Some(Target::Symbol(reference)) if is_an_error(draft, reference) => {
                    references::resource(draft, reference);
                }
                _ => {}
            }
        }
        let inner = node.peel();
        let is_count = node.role() == Role::Value && node.parent().name() == "count";
        match (want, inner.kind()) {
            (Want::Number { .. }, Kind::Traversal) if is_count && draft.value_of(inner).is(Kinds::BOOL) => {
                draft.insert(node.span().end(), " ? 1 : 0");
            }
            (Want::Collection(Ty::Map(element)), Kind::Tuple) if element.is_primitive() => {
                let is_map = |element| draft.value_of(element).is(Kinds::MAPPING);
                if inner.children().next().is_some() && inner.children().all(is_map) {
                    brackets::merge(draft, inner);
                }
            }
            (Want::Collection(ty), Kind::Tuple) if ty.element().is_some_and(Ty::is_primitive) => {
                let is_list = |element: &Node<'a>| {
                    !matches!(element.kind(), Kind::String | Kind::Number)
                        && draft.value_of(*element).is(Kinds::SEQUENCE)
                };
                let Some(list) = inner.children().find(is_list) else { return };
                if list.text().contains('\n') || !brackets::open(draft, inner) {
                    draft.call_around(mark, inner, "flatten");
                }
            }
            _ => {}
        }
    }

    fn argument<'a>(draft: &mut Draft<'_, 'a>, entries: &[Node<'a>]) -> Option<Vec<Entry>> {
        let (entry, site) = (entries[0], draft.site(entries[0]));
        if matches!(entry.name(), "depends_on" | "provider" | "ignore_changes") && entry.kind() != Kind::Block {
            return None;
        }
        if entry.name() != "count" && !may_be_misshapen(entry.value()) {
            Self::expression(draft, entry.value(), Want::Anything);
            return None;
        }
        let parameter = draft.index.parameter(site);
        let is_block =
            || matches!(parameter, Parameter::CoreBlock) || draft.index.is_always(site, |field| field.is_block());
        if let Some(written) = Written::of(entry, &parameter).filter(|_| entry.kind() != Kind::Block && is_block()) {
            return written.into_blocks::<Self>(draft, entry);
        }
        let ty = parameter.ty();
        let is_settled = entry.value().kind() != Kind::Tuple
            || matches!(parameter, Parameter::Core(_))
            || draft.index.is_always(site, |field| Ty::of_field(field) == ty);
        maps::assignment::<Self>(draft, entries, if is_settled { Want::of(&ty) } else { Want::Anything });
        None
    }

    fn is_map<'a>(draft: &mut Draft<'_, 'a>, block: Node<'a>) -> bool {
        is_map_as_block(draft.index, draft.site(block))
    }
}

/// Whether a reference to a resource certainly fails as it is.
fn is_an_error<'a>(draft: &Draft<'_, 'a>, reference: Reference<'a>) -> bool {
    let traversal = reference.traversal();
    let is_static = |outer: Node| outer.is_entry() && matches!(outer.name(), "lifecycle" | "depends_on");
    references::may_be_outdated(draft, reference)
        && draft.index.declarations(draft.module, reference.symbol).len() == 1
        && !is_attempted(traversal)
        && !traversal.ancestors().any(is_static)
        && !draft.index.is_broken(draft.module)
}

/// Whether a value is of a form that 0.11 took for another: a map for a block, or a list for its elements.
fn may_be_misshapen(value: Node) -> bool {
    match value.kind() {
        Kind::Tuple => {
            value.children().next().is_none()
                || value.children().any(|element| !matches!(element.kind(), Kind::String | Kind::Number))
        }
        kind => matches!(kind, Kind::Object | Kind::Body) || value.wrapped().is_some(),
    }
}
