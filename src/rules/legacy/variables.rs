//! Variables and var files.

use rustc_hash::FxHashSet;

use super::coerce::Want;
use super::maps::by_name;
use super::rewriter::Rewriter;
use crate::analysis::{Effect, Flow, Goal, Kinds, Symbol, SymbolKind, Ty};
use crate::rules::types::Convention;
use crate::syntax::{Grammar, Kind, Node, layout, literal};
use crate::workspace::FileKind;

impl<'a> Rewriter<'_, '_, 'a> {
    pub fn variable(&mut self, block: Node<'a>) {
        if !self.is_legacy && block.entry("default").is_none_or(|default| default.kind() != Kind::Block) {
            return;
        }
        for entries in
            by_name(block, |entry| entry.name() == "default").iter().filter(|entries| entries[0].name() == "default")
        {
            let is_map = self.is_legacy && block.value_of("type").is_some_and(|ty| ty.name() == "map");
            self.assignment(entries, Want::of(&if is_map { Ty::map(Ty::Any) } else { Ty::Any }));
        }
        let Some((symbol, _)) = Symbol::declared_by(block).filter(|_| self.is_legacy) else { return };
        self.is_marked_modern = true;
        // With no type a variable was a string, or what its default was; today it would be anything.
        let first = self.index.declarations(self.module, symbol)[0];
        let ty = self.values.legacy_variable(first).0.to_string();
        if ty.contains("string") && block.value_of("type").is_none_or(|ty| ty.name() != "string") {
            self.check_for_conversion(first);
        }
        match block.value_of("type") {
            Some(declared) => self.replace(declared.span(), ty),
            None if block == first => {
                let convention = self.convention.get_or_insert_with(|| Convention::of_file(block.parent()));
                self.edits.extend(convention.insert_type(block, &ty));
            }
            None => {}
        }
    }

    /// Records a difference if the variable's new type is what keeps a use the same.
    fn check_for_conversion(&mut self, variable: Node<'a>) {
        let is_converted = |source| self.values.source(source).holds(&|part| part.may_be(Kinds::NUMBER | Kinds::BOOL));
        if self.out.differences.is_empty() && self.index.shared_sources(variable).any(is_converted) {
            let uses = Flow::new(self.index, Goal::Everything).uses_of_variable(variable);
            if let Some(found) = uses.iter().find(|found| matches!(found.effect, Effect::Compared(_) | Effect::Encoded))
            {
                self.differs(found.site.node, "0.11 held a string here, and today this would be a number or a boolean");
            }
        }
    }

    /// `map(any)` for a variable that was a map, which could be given in brackets; else `any`.
    pub fn outer_type(&self, variable: Node<'a>) -> Ty {
        let default = variable.value_of("default").map(Node::kind);
        let is_map = variable
            .value_of("type")
            .map_or(matches!(default, Some(Kind::Object | Kind::Body)), |ty| ty.name() == "map");
        if is_map { Ty::map(Ty::Any) } else { Ty::Any }
    }

    pub fn var_file(&mut self, root: Node<'a>) {
        let declaration = |this: &Self, name| {
            this.index.declarations(this.module, Symbol::new(SymbolKind::Variable, name)).first().copied()
        };
        if self.is_legacy {
            for entries in by_name(root, |entry| entry.kind() == Kind::Block) {
                if let Some(variable) = declaration(self, entries[0].name()) {
                    self.merge_over_earlier_maps(variable, &entries);
                }
            }
        }
        if self.index.workspace.file(root.file()).grammar != Grammar::Hcl {
            return;
        }
        self.arguments(root, &|this, name| {
            declaration(this, name).filter(|_| this.is_legacy).map_or(Ty::Any, |variable| this.outer_type(variable))
        });
    }

    /// 0.11 merged a root's map over its default and over the var files loaded before.
    fn merge_over_earlier_maps(&mut self, variable: Node<'a>, entries: &[Node<'a>]) {
        let (entry, workspace) = (entries[0], self.index.workspace);
        if !matches!(entry.value().kind(), Kind::Object | Kind::Body) {
            return;
        }
        let members = workspace.module(self.module).members.iter().filter(|member| member.is_automatic);
        let mut automatic: Vec<_> =
            members.map(|member| workspace.file(member.file)).filter(|file| file.kind == FileKind::Values).collect();
        automatic.sort_by_key(|file| !file.is_named("terraform.tfvars"));
        let earlier =
            automatic.into_iter().take_while(|file| file.id != entry.file()).filter_map(|file| file.tree().ok());
        let maps: Vec<Node> = variable
            .entries_named("default")
            .chain(earlier.flat_map(|tree| tree.root().entries_named(entry.name())))
            .collect();
        let mut present: FxHashSet<&str> = entries.iter().flat_map(|entry| entry.entries()).map(Node::name).collect();
        let mut lines = Vec::new();
        for item in maps.iter().rev().flat_map(|map| map.entries()).filter(|item| present.insert(item.name())) {
            self.differs(entry.key(), "0.11 merged this map over the variable's default");
            let is_secret = workspace.file(item.file()).is_private && !workspace.file(entry.file()).is_private;
            let is_json = [item, entry].iter().any(|node| workspace.file(node.file()).grammar != Grammar::Hcl);
            if is_secret
                || is_json
                || entries.len() > 1
                || entry.label(0).is_some()
                || item.tree().has_comment_in(item.span())
            {
                return self.error(
                    entry.key(),
                    "0.11 merged this map over the default and earlier var files; today it replaces them",
                    "add the keys that it lacks",
                );
            }
            let mark = self.mark();
            self.assignment(&[item], Want::Anything);
            let text = self.extract(mark, item, item.span());
            let value = text[item.key().span().len()..].trim_start().trim_start_matches([':', '=']).trim_start();
            lines.push(format!(
                "{} = {}",
                literal::key(&item.key().string().unwrap_or_default()),
                value.replace("\r\n", "\n")
            ));
        }
        if !lines.is_empty() {
            // The hole keeps a heredoc's own lines out of the indentation.
            let mut edits = layout::insert_entry(entry, None, &vec!["\0"; lines.len()].join("\n"));
            let mut lines = lines.iter().map(String::as_str).chain([""]);
            edits[0].text = edits[0]
                .text
                .split('\0')
                .flat_map(|part| [part, lines.next().unwrap_or_default()])
                .collect::<String>()
                .into();
            self.edits.extend(edits);
        }
    }
}
