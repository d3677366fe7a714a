//! The reasons for which a match cannot be replaced where it stands.

use super::replace::Writer;
use super::{Match, Term};
use crate::analysis::{SymbolKind, Target, iterator_name};
use crate::rules::names::{self, Unknown};
use crate::syntax::{Kind, Node, Role};
use crate::workspace::FileKind;

const BY_HAND: &str = "change it by hand";

impl<'a> Writer<'_, 'a> {
    pub(super) fn check(&self, found: &Match<'_, 'a>) -> Result<(), Unknown> {
        self.check_position(found.term)?;
        self.check_loop_variables(found)?;
        let Some(index) = self.index else { return Ok(()) };
        for name in self.rewrite.new_names() {
            // A name with a hole in it, as in `var.$name`, differs from match to match.
            let is_open = name.later_siblings().take(3).any(|step| self.rewrite.replacement.is_hole(step));
            let spelled = self.spelled_reference(found, name).filter(|_| is_open);
            let name = spelled.as_ref().and_then(|snippet| snippet.node().children().next()).unwrap_or(name);
            names::check(index, name, found.term.node).map_err(|unknown| self.with_rename_advice(unknown))?;
        }
        Ok(())
    }

    /// Someone who swaps one name for another that does not exist may mean to rename it.
    fn with_rename_advice(&self, unknown: Unknown) -> Unknown {
        let Some((old, new)) = self.rewrite.swapped_symbols() else { return unknown };
        let command = format!("tfmigrate rename {} DIR {} {}", old.kind.keyword(), old.name, new.name);
        Unknown { help: format!("declare it first, or rename the declaration too: `{command}`"), ..unknown }
    }

    /// Some arguments take only a constant, or only a reference.
    fn check_position(&self, term: Term) -> Result<(), Unknown> {
        let replacement = &self.rewrite.replacement;
        let refuse = |reason: &str| Err(Unknown { reason: reason.to_owned(), help: BY_HAND.to_owned() });
        let Some(argument) = term.node.ancestors().find(|node| node.kind() == Kind::Attribute) else { return Ok(()) };
        let (block, name) = (argument.top_level().name(), argument.name());
        let is_direct = argument.owner().is_top_level();
        let takes_constant = self.file.kind == FileKind::Values
            || self.file.kind == FileKind::Config
                && (block == "terraform"
                    || is_direct && (block == "variable" || block == "module" && matches!(name, "source" | "version")));
        let computes = |node: Node| node.is_call() || node.kind() == Kind::Name && !replacement.is_variable(node);
        let was_constant = !term.descendants().any(|node| node.is_call() || node.kind() == Kind::Name);
        if takes_constant && was_constant && replacement.root().descendants().any(computes) {
            return refuse("Terraform takes only a constant here");
        }
        let takes_reference = matches!(name, "depends_on" | "replace_triggered_by" | "expect_failures")
            || matches!((block, name), ("import", "to") | ("removed", "from"));
        let is_listed = term.node.ancestors().all(|node| node.kind() != Kind::Index);
        if takes_reference && is_listed && replacement.root().peel().kind() != Kind::Traversal {
            return refuse("Terraform takes only a reference here");
        }
        if name == "expect_failures" && replacement.symbol().is_some_and(|symbol| symbol.kind == SymbolKind::Local) {
            return refuse("a local has no condition that could fail");
        }
        Ok(())
    }

    /// Every name must keep its meaning: none may leave its loop, and no loop may take one over.
    fn check_loop_variables(&self, found: &Match<'_, 'a>) -> Result<(), Unknown> {
        let replacement = &self.rewrite.replacement;
        let refuse = |reason| Err(Unknown { reason, help: "give the loop variable another name first".to_owned() });
        let spelled = |word: Node| found.bindings.get(word.text()).map_or(word.text(), Term::text).to_owned();
        for node in replacement.root().descendants().filter(|node| node.kind() == Kind::Name) {
            let loops: Vec<String> = loop_variables_at(node).map(spelled).collect();
            if matches!(Target::of(node), Target::Loop(_)) {
                let own = spelled(node);
                if loops.iter().filter(|name| **name == own).count() > 1 {
                    return refuse(format!("two loops would both have `{own}`"));
                }
                continue;
            }
            let Some(term) = found.bindings.get(node.text()).filter(|_| replacement.is_hole(node)) else {
                let name = node.text();
                let is_new = self.rewrite.new_names().any(|new| new == node);
                if loops.iter().any(|variable| variable == name) || is_new && is_taken_at(found.term.node, name) {
                    return refuse(format!("`{name}` would mean a loop variable here"));
                }
                continue;
            };
            for name in
                term.descendants().filter(|node| node.kind() == Kind::Name || *node == term.node && node.is_binder())
            {
                let binder = match Target::of(name) {
                    _ if name.is_binder() => Some(name.span()),
                    Target::Loop(binder) => Some(binder.span()),
                    _ => None,
                };
                if !name.is_binder() && binder.is_some_and(|binder| term.span().contains(binder)) {
                    continue;
                }
                let was_in_loop = binder.is_some_and(|binder| found.term.span().contains(binder));
                match (was_in_loop, loops.iter().any(|variable| variable == name.text())) {
                    (true, false) => {
                        let reason = format!("`{}` would be outside its loop", name.text());
                        return Err(Unknown { reason, help: BY_HAND.to_owned() });
                    }
                    (false, true) => {
                        return refuse(format!("`{}` would mean the replacement's loop variable", name.text()));
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

/// The words that bind the loop variables which `node` can see.
fn loop_variables_at(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let inside = node.ancestors().filter(|inner| !matches!(inner.role(), Role::Collection | Role::Root));
    inside.flat_map(|inner| inner.parent().children().take(2).filter(|&word| word.is_binder()))
}

/// Whether a loop around `node` hides what `name` usually means.
fn is_taken_at(node: Node, name: &str) -> bool {
    let is_iterator = |block: Node| block.name() == "content" && iterator_name(block.owner()) == Some(name);
    loop_variables_at(node).any(|word| word.text() == name)
        || matches!(name, "var" | "local" | "module" | "data" | "each" | "count")
            && node.ancestors().any(|outer| outer.kind() == Kind::Block && is_iterator(outer))
}
