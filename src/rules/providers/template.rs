//! Replaces the archived template provider, and `null_data_source`, with what Terraform has built in.

use std::collections::BTreeMap;

use super::{Obstacle, RULE, error, imports, note, retype, usage};
use crate::analysis::{
    Effect, Flow, Goal, Index, Kinds, Reference, Site, Step, Symbol, SymbolKind, Target, Values, repetition, targets_in,
};
use crate::rules::operations::{Handover, Member, Subject, TypeChange, constant};
use crate::rules::snippet::Snippet;
use crate::rules::{Finding, Fix, Proposal, Severity};
use crate::syntax::parens::Slot;
use crate::syntax::{Argument, Code, Edit, Editor, Entry, Kind, Node, Patch, Span, literal};
use crate::workspace::version::Version;
use crate::workspace::{File, FileKind, ModuleId, Source};

pub const ADDRESS: &str = "hashicorp/template";
const FIRST_WITH_TEMPLATESTRING: Version = Version::new(1, 9, 0);

/// False only if a file certainly has nothing to replace. It spares a look at its module.
pub fn may_be_in(file: &File) -> bool {
    const SIGNS: [&str; 6] =
        ["template_file", "template_cloudinit", "template_dir", "null_data_source", ADDRESS, "\"template\" {"];
    let is_listed = || file.mentions("required_providers") && file.mentions("template");
    file.kind == FileKind::Config && (SIGNS.iter().any(|sign| file.mentions(sign)) || is_listed())
}

/// The next changes for a module: its blocks of the provider, and once none is left the provider itself.
pub fn propose(index: &Index, module: ModuleId) -> Vec<Proposal> {
    let Some(provider) = Source::parse(ADDRESS) else { return Vec::new() };
    let mut blocks = usage::blocks_of(index, module, &provider);
    blocks.retain(|block| block.name() != "provider");
    let is_in_use = !blocks.is_empty();
    blocks.extend(index.workspace.blocks(module, "data").filter(|block| block.label_name(0) == "null_data_source"));
    let mut proposals = Vec::from_iter((!is_in_use).then(|| without_provider(index, module, &provider)).flatten());
    for block in blocks.into_iter().filter(|&block| index.sharers(block).first() == Some(&module)) {
        let Some(instance) = Subject::instance_of(index, block) else { continue };
        let result = match (block.name(), block.label_name(0)) {
            (_, "template_file") => {
                Replacement::new(index, module, block, &["rendered"]).propose(Replacement::rendering)
            }
            (_, "null_data_source") => {
                Replacement::new(index, module, block, &["outputs", "inputs"]).propose(Replacement::inputs)
            }
            ("data", "template_cloudinit_config") if block.entry("provider").is_none() => {
                let change =
                    TypeChange { to: "cloudinit_config".to_owned(), handover: Handover::None, operations: Vec::new() };
                retype::attempt(index, &instance, &change)
            }
            _ => Err(Obstacle::new("nothing that is built in does the same", instance.place())),
        };
        proposals.push(result.unwrap_or_else(|Obstacle { reason, place }| {
            let finding = match block.label_name(0) {
                "null_data_source" => {
                    note(instance.place(), format!("{} is deprecated, but still works and stays", instance.describe()))
                        .help("use `locals`")
                }
                _ => error(
                    instance.place(),
                    format!("{} still needs the archived template provider", instance.describe()),
                )
                .help("use `templatefile()`, `cloudinit_config` or `local_file` by hand"),
            };
            finding.because(reason, place).into()
        }));
    }
    proposals
}

/// Whether a module has a block that leaves an entry of the provider in the state.
pub fn is_in_state(index: &Index, module: ModuleId) -> bool {
    let blocks = Source::parse(ADDRESS).map(|provider| usage::blocks_of(index, module, &provider));
    blocks.into_iter().flatten().any(|block| block.name() != "provider")
}

/// The provider had the functions of Terraform 0.12, two of which are gone. The templates must have been read.
pub fn check(index: &Index, module: ModuleId) -> Vec<Finding> {
    let templates = index.workspace.template_calls(module).filter_map(|call| index.template(Site::new(module, call)));
    let calls = templates.flat_map(Node::descendants).filter(|node| node.calls("list") || node.calls("map"));
    let help = "write `[...]` for `list(...)`, and `{ key = value }` for `map(...)`";
    calls
        .map(|call| error(call.place(), format!("`templatefile` has no function `{}`", call.name())).help(help))
        .collect()
}

/// Removes what configures, requires or passes the provider, if no module below needs it either.
fn without_provider(index: &Index, module: ModuleId, provider: &Source) -> Option<Proposal> {
    let names = usage::local_names(index, module, provider);
    let mut entries = usage::blocks_of(index, module, provider);
    entries.extend(usage::listed(index, module).into_iter().filter(|entry| names.contains(&entry.name())));
    for call in index.workspace.blocks(module, "module") {
        let passed = call.value_of("providers").into_iter().flat_map(Node::entries);
        for item in passed
            .filter(|item| names.contains(&item.value().text().trim_matches('"').split('.').next().unwrap_or_default()))
        {
            index.callee(module, call.label_name(0))?;
            entries.push(item);
        }
    }
    let place = entries.first()?.key().place();
    let mut editor = Editor::new();
    for entry in entries {
        let is_only_one = |inner: &Node| {
            matches!(inner.owner().name(), "required_providers" | "terraform") && inner.parent().entries().count() == 1
        };
        let mut extent = entry;
        while !extent.is_top_level() && is_only_one(&extent) {
            extent = extent.owner();
        }
        editor.discard(extent);
    }
    Some(Proposal::new(&RULE, place, "drop the archived template provider", Fix::from(editor.finish().ok()?)))
}

/// A block that becomes a local.
struct Replacement<'i, 'a> {
    index: &'i Index<'a>,
    module: ModuleId,
    block: Node<'a>,
    /// The attributes that the local stands for.
    attributes: &'static [&'static str],
}

impl<'i, 'a> Replacement<'i, 'a> {
    fn new(index: &'i Index<'a>, module: ModuleId, block: Node<'a>, attributes: &'static [&'static str]) -> Self {
        Self { index, module, block, attributes }
    }

    fn stop<T>(reason: &'static str, at: Node) -> Result<T, Obstacle> {
        Err(Obstacle::new(reason, at.place()))
    }

    fn propose(&self, value: fn(&Self) -> Result<Code, Obstacle>) -> Result<Proposal, Obstacle> {
        let (index, block) = (self.index, self.block);
        let Some((symbol, word)) = Symbol::declared_by(block) else { return Self::stop("it has no name", block) };
        if block.tree().is_json() || !block.is_top_level() || index.declarations(self.module, symbol).len() > 1 {
            return Self::stop("it is in JSON, in a `check` block, or overridden", word);
        }
        const KNOWN: [&str; 7] = ["count", "for_each", "provider", "template", "vars", "inputs", "depends_on"];
        let has_effect =
            |member: &Member| member.word().name() != "lifecycle" || member.node().text().contains("condition");
        if let Some(other) =
            Member::all(block.value()).into_iter().filter(has_effect).find(|it| !KNOWN.contains(&it.word().name()))
        {
            return Self::stop("a local has no such argument", other.word());
        }
        let mut references: Vec<Reference> =
            index.sharers(block).iter().flat_map(|&module| index.references(module, symbol)).copied().collect();
        references.sort_by_key(|reference| reference.step.place());
        references.dedup_by_key(|reference| reference.step.place());

        let local = self.free_name(symbol);
        let reads: Option<Vec<Vec<Edit>>> =
            references.iter().map(|&reference| self.direct_read(reference, &local)).collect();
        let mut value = value(self)?;
        let reads = match reads {
            Some(reads) => reads,
            // It is also used as a whole, so the local keeps its shape.
            None => {
                self.check_whole_uses()?;
                value = Code::object([Entry::argument(self.attributes[0], value)]);
                references.iter().map(|&reference| vec![Self::renamed(reference, &local)]).collect()
            }
        };
        let mut editor = Editor::new();
        let (comments, entry) = (Self::loose_comments(block), Entry::argument(&local, self.repeated(value)?));
        let comments = comments.into_iter().filter(|comment| !Entry::file([entry.clone()]).contains(comment));
        let comments: Vec<Entry> = comments.filter_map(|comment| Entry::parse(comment).ok()).flatten().collect();
        editor.replace_entry(block, [Entry::block("locals", &[], comments.into_iter().chain([entry]))]);
        let mut fix = Fix::from(editor.finish().map_err(|error| Obstacle::new(error.to_string(), error.place))?);
        fix.discards.push(block.place());
        for (reference, edits) in references.iter().zip(reads) {
            fix.edits.extend(edits.into_iter().map(|edit| (reference.step.file(), edit)));
        }
        Ok(Proposal {
            remarks: self.sensitivity().into_iter().collect(),
            ..Proposal::new(&RULE, word.place(), format!("replace `{symbol}` with `local.{local}`"), fix)
        })
    }

    fn loose_comments(block: Node<'a>) -> Vec<&'a str> {
        block
            .tree()
            .comments_in(block.span())
            .iter()
            .map(|comment| comment.of(block.tree().text()).trim_end())
            .collect()
    }

    fn free_name(&self, symbol: Symbol) -> String {
        let is_taken = |name: &String| {
            self.index.sharers(self.block).iter().any(|&module| {
                let scope = self.index.scope(module);
                let rival = Symbol { kind: SymbolKind::Data, ty: "template_file", name };
                scope.declares(Symbol::new(SymbolKind::Local, name)) || rival != symbol && scope.declares(rival)
            })
        };
        let longer = format!("{}_{}", symbol.name, self.attributes[0]);
        let numbered = (2..).map(|number| format!("{longer}_{number}"));
        [symbol.name.to_owned(), longer.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| !is_taken(name))
            .unwrap_or_default()
    }

    fn renamed(reference: Reference, local: &str) -> Edit {
        Edit::replace(
            Span::new(reference.traversal().span().start(), reference.step.span().end()),
            format!("local.{local}"),
        )
    }

    /// The edits of a reference that goes straight to the value, or that does not look at it.
    fn direct_read(&self, reference: Reference<'a>, local: &str) -> Option<Vec<Edit>> {
        let steps: Vec<Node> = reference.step.later_siblings().collect();
        let (traversal, mut edits) = (reference.traversal(), vec![Self::renamed(reference, local)]);
        let keyword = repetition(&[self.block]).map(Node::name);
        let (picked, attribute) = match (keyword, &steps[..]) {
            (Some(_), []) if traversal.parent().calls("length") => return Some(edits),
            (_, []) if traversal.parent().parent().name() == "depends_on" => return Some(edits),
            (None, [splat, attribute, ..]) if matches!(splat.kind(), Kind::Splat | Kind::LegacySplat) => {
                (*splat, *attribute)
            }
            (None, [attribute, ..]) => (reference.step, *attribute),
            (Some("count"), [splat, attribute, ..]) if matches!(splat.kind(), Kind::Splat | Kind::LegacySplat) => {
                // `[*]` goes on into each element, so it stays if more steps follow.
                let goes_on = steps.len() > 2 && (splat.kind() == Kind::Splat || steps[2].kind() != Kind::Index);
                (if goes_on { *splat } else { reference.step }, *attribute)
            }
            (Some(_), [key, attribute, ..]) if matches!(key.kind(), Kind::Index | Kind::LegacyIndex) => {
                (*key, *attribute)
            }
            _ => return None,
        };
        edits.push(Edit::delete(Span::new(picked.span().end(), attribute.span().end())));
        match attribute.text() {
            name if self.attributes.contains(&name) => Some(edits),
            "id" if self.attributes == ["rendered"]
                && steps.iter().all(|step| !matches!(step.kind(), Kind::Splat | Kind::LegacySplat)) =>
            {
                edits[0].text = format!("sha256({}", edits[0].text).into();
                edits[1].text = ")".into();
                Some(edits)
            }
            _ => None,
        }
    }

    fn check_whole_uses(&self) -> Result<(), Obstacle> {
        for found in Flow::new(self.index, Goal::Keys).uses_of_instances(Site::new(self.module, self.block)) {
            match found.effect {
                Effect::Entered(Step::Field(name)) if name == self.attributes[0] => {}
                Effect::Entered(_) => return Self::stop("a local has no such attribute", found.site.node),
                Effect::Opaque(_) | Effect::Exported | Effect::Encoded | Effect::Stored | Effect::Converted(_)
                    if !found.site.node.ancestors().any(|it| it.name() == "depends_on") =>
                {
                    return Self::stop("it is used as a whole", found.site.node);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A list for `count` and a map for `for_each`, with `value` for each instance.
    fn repeated(&self, value: Code) -> Result<Code, Obstacle> {
        let Some(argument) = repetition(&[self.block]) else { return Ok(value) };
        let unwritable = || Obstacle::new("it cannot be written as a loop", argument.place());
        let snippet = Snippet::of(&value).ok_or_else(unwritable)?;
        let unused = |name: &str| {
            let is_bound = |name: &String| {
                snippet.node().descendants().any(|node| node.kind() == Kind::Name && node.text() == name)
            };
            [name.to_owned(), format!("instance_{name}")]
                .into_iter()
                .find(|name| !is_bound(name))
                .ok_or_else(unwritable)
        };
        let (index, key, element) = (unused("index")?, unused("key")?, unused("value")?);
        let mut edits = Vec::new();
        for (name, target) in targets_in(snippet.node()).filter(|(name, _)| matches!(name.text(), "count" | "each")) {
            let step =
                name.later_siblings().next().filter(|_| !matches!(target, Target::Loop(_))).ok_or_else(unwritable)?;
            let new = match step.text() {
                "index" => &index,
                "key" => &key,
                "value" => &element,
                _ => return Err(unwritable()),
            };
            edits.push(Edit::replace(name.span().through(step.span()), new.clone()));
        }
        let value = Patch::excerpt(snippet.node().tree().text(), snippet.node().span(), &edits);
        let value = Code::parse(&value).map_err(|_| unwritable())?.fitted(Slot::ELEMENT);
        let (collection, gap) = (Code::of(argument.value().peel()), if value.contains('\n') { "\n" } else { "" });
        let text = match argument.name() {
            "count" => format!("[{gap}for {index} in range({}) : {value}{gap}]", collection.fitted(Slot::ELEMENT)),
            _ => format!(
                "{{{gap}for {key}, {element} in {} : {key} => {value}{gap}}}",
                collection.fitted(Slot::CONDITION)
            ),
        };
        Code::parse(&text).map_err(|_| unwritable())
    }

    /// `value` as the string that the provider made of it.
    fn string(&self, values: &Values<'_, 'a>, value: Node<'a>) -> Code {
        let is_text = matches!(value.peel().kind(), Kind::String | Kind::Template | Kind::Heredoc);
        match constant::of(value) {
            Some(constant @ (serde_json::Value::Number(_) | serde_json::Value::Bool(_))) => {
                Code::string(&constant.to_string())
            }
            _ if is_text || values.of(Site::new(self.module, value)).is(Kinds::STRING) => Code::of(value.peel()),
            _ => Code::call("tostring", [Code::of(value.peel())]),
        }
    }

    /// An argument that was a map of strings, with each value converted as it was.
    fn strings(&self, name: &str) -> Result<Code, Obstacle> {
        let values = Values::new(self.index);
        let Some(map) = self.block.value_of(name).map(Node::peel).filter(|map| map.kind() != Kind::Null) else {
            return Ok(Code::name("{}"));
        };
        let unwritable = |_| Obstacle::new("it cannot be copied", map.place());
        if map.kind() != Kind::Object {
            if values.of(Site::new(self.module, map)).element().is(Kinds::STRING) {
                return Ok(Code::of(map));
            }
            return Code::parse(&format!(
                "{{ for name, text in {} : name => tostring(text) }}",
                Code::of(map).fitted(Slot::CONDITION)
            ))
            .map_err(unwritable);
        }
        let mut editor = Editor::new();
        for item in Argument::all_in(map) {
            let converted = self.string(&values, item.value());
            if converted != Code::of(item.value().peel()) {
                editor.replace(item.value(), converted);
            }
        }
        let edited = editor.finish().map_err(|error| Obstacle::new(error.to_string(), error.place))?;
        let edits: Vec<Edit> =
            edited.edits.into_iter().map(|(_, edit)| edit).filter(|edit| map.span().contains(edit.span)).collect();
        Code::parse(&Patch::excerpt(map.tree().text(), map.span(), &edits).replace("\r\n", "\n")).map_err(unwritable)
    }

    fn inputs(&self) -> Result<Code, Obstacle> {
        Ok(Code::call("tomap", [self.strings("inputs")?]))
    }

    fn rendering(&self) -> Result<Code, Obstacle> {
        let Some(template) = self.block.value_of("template").map(Node::peel) else {
            return Self::stop("it has no `template`", self.block.key());
        };
        if let Some(path) = path_of(template) {
            // A template that is read late may be one that another resource writes.
            if let Some(order) = self
                .block
                .entry("depends_on")
                .filter(|order| order.text().contains("_file.") || order.text().contains("null_resource."))
            {
                return Self::stop("a local cannot wait for a file", order.key());
            }
            return Ok(Code::call("templatefile", [path, self.strings("vars")?]));
        }
        if let Some(plain) = self.inlined(template) {
            return Ok(plain);
        }
        let is_reference = template.kind() == Kind::Traversal
            && template.children().all(|part| !matches!(part.kind(), Kind::Splat | Kind::LegacySplat));
        if !is_reference {
            return Self::stop("its template is computed", template);
        }
        for root in self.index.roots_of(self.module) {
            imports::check_version(self.index, root, "`templatestring`", &FIRST_WITH_TEMPLATESTRING)?;
        }
        Ok(Code::call("templatestring", [Code::of(template), self.strings("vars")?]))
    }

    /// A template that is written out, as a plain one with its variables put in.
    fn inlined(&self, template: Node<'a>) -> Option<Code> {
        let values = Values::new(self.index);
        let mut vars = BTreeMap::new();
        match self.block.value_of("vars").map(Node::peel) {
            Some(map) if map.kind() != Kind::Object => return None,
            map => {
                for item in map.into_iter().flat_map(Argument::all_in) {
                    vars.insert(item.name()?, item.value());
                }
            }
        }
        let texts: Vec<Span> = match template.kind() {
            Kind::String => vec![template.name_span()],
            Kind::Template | Kind::Heredoc => {
                template.descendants().filter(|part| part.kind() == Kind::Text).map(Node::span).collect()
            }
            // With no variables, a computed template can only be its own text.
            _ => return (vars.is_empty() && template.is_call()).then(|| self.string(&values, template)),
        };
        let source = template.tree().text();
        let unescaped = |&span: &Span| Edit::replace(span, span.of(source).replace("$${", "${").replace("%%{", "%{"));
        let opened = Patch::excerpt(source, template.span(), &texts.iter().map(unescaped).collect::<Vec<_>>());
        let opened = Snippet::parse(&opened.replace("\r\n", "\n")).ok()?;
        let mut edits = Vec::new();
        for (name, target) in targets_in(opened.node()) {
            if name.parent().kind() == Kind::Traversal || matches!(target, Target::Loop(_)) {
                continue;
            }
            let (given, slot) = (*vars.get(name.text())?, name.parent());
            edits.push(match given.peel().string() {
                Some(text)
                    if slot.kind() == Kind::Interpolation
                        && !slot.text().contains('~')
                        && text.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c))
                        && !text.is_empty() =>
                {
                    Edit::replace(slot.span(), literal::escape(&text))
                }
                // Between other text, a value becomes a string anyway.
                _ if slot.kind() == Kind::Interpolation && opened.node().wrapped().is_none() => {
                    Edit::replace(name.span(), Code::of(given.peel()).fitted(Slot::ELEMENT))
                }
                _ => Edit::replace(name.span(), self.string(&values, given).fitted(Slot::of(name))),
            });
        }
        Code::parse(&Patch::excerpt(opened.node().tree().text(), opened.node().span(), &edits)).ok()
    }

    /// A data source hid that its inputs were sensitive, and a function does not.
    fn sensitivity(&self) -> Option<Finding> {
        let scope = self.index.scope(self.module);
        let is_sensitive = |reference: &Reference| match reference.symbol.kind {
            SymbolKind::Variable => scope.argument(reference.symbol, "sensitive").and_then(Node::boolean) == Some(true),
            _ => {
                let attribute = reference.step.later_siblings().find(|step| step.kind() == Kind::Field);
                let declaration =
                    scope.declarations(reference.symbol).first().map(|&block| Site::new(self.module, block));
                let record = declaration.and_then(|block| self.index.records(block).next());
                record
                    .zip(attribute)
                    .and_then(|(record, name)| record.field(name.text()))
                    .is_some_and(|field| field.is_sensitive())
            }
        };
        let secret = targets_in(self.block).filter_map(|(_, target)| target.reference()).find(is_sensitive)?;
        let finding = Finding::new(
            &RULE,
            Severity::Error,
            secret.step.place(),
            "this value is sensitive, and the text that is made from it now is too",
        );
        Some(
            finding.help("mark the outputs that show it as `sensitive`; the plan may update resources only to hide it"),
        )
    }
}

/// The path of a template that is read from a file, or from one of two.
fn path_of(template: Node) -> Option<Code> {
    let template = template.peel();
    if template.calls("file") {
        return template.arguments().next().map(|path| Code::of(path.peel()));
    }
    let condition = template.find(crate::syntax::Role::Condition).filter(|_| template.kind() == Kind::Conditional)?;
    let paths: Vec<Code> = template.all(crate::syntax::Role::Branch).map(path_of).collect::<Option<_>>()?;
    let [condition, yes, no] =
        [&Code::of(condition), paths.first()?, paths.last()?].map(|code| code.fitted(Slot::CONDITION));
    Code::parse(&format!("{condition} ? {yes} : {no}")).ok()
}
