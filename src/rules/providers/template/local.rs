//! Turns a block into a local, and makes its references follow.

use crate::analysis::{
    Effect, Flow, Goal, Index, Reference, Site, Step, Symbol, SymbolKind, Target, repetition, targets_in,
};
use crate::rules::operations::Member;
use crate::rules::providers::{Obstacle, RULE, error};
use crate::rules::snippet::Snippet;
use crate::rules::{Finding, Fix, Proposal};
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Edit, Editor, Entry, Kind, Node, Patch, Span};
use crate::workspace::ModuleId;

/// A block that becomes a local.
pub struct Replacement<'i, 'a> {
    pub index: &'i Index<'a>,
    pub module: ModuleId,
    pub block: Node<'a>,
    /// The attributes that the local stands for.
    attributes: &'static [&'static str],
}

impl<'i, 'a> Replacement<'i, 'a> {
    pub fn new(index: &'i Index<'a>, module: ModuleId, block: Node<'a>, attributes: &'static [&'static str]) -> Self {
        Self { index, module, block, attributes }
    }

    pub fn stop<T>(reason: &'static str, at: Node) -> Result<T, Obstacle> {
        Err(Obstacle::new(reason, at.place()))
    }

    pub fn propose(&self, value: fn(&Self) -> Result<Code, Obstacle>) -> Result<Proposal, Obstacle> {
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
        let finding =
            error(secret.step.place(), "this value is sensitive, and the text that is made from it now is too");
        Some(
            finding.help("mark the outputs that show it as `sensitive`; the plan may update resources only to hide it"),
        )
    }
}
