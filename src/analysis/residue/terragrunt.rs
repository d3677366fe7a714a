//! What a word is in one of Terragrunt's files, or in any other HCL that is not Terraform's own.

use super::{Search, Word};
use crate::analysis::{Edge, SymbolKind};
use crate::syntax::{Kind, Node, Role};

impl<'a> Search<'_, '_, 'a> {
    pub(super) fn in_settings(&self, word: &Word<'a>) -> Edge {
        let index = self.index;
        let Some(node) = word.node() else {
            return if word.file.tree().is_err() { self.in_foreign_file(word) } else { Edge::Outside };
        };
        if node.top_level().name() == "component" || word.qualifiers().first() == Some(&"component") {
            return self.in_component(word, node);
        }
        let loaders: Vec<&Edge> = index.units().loading(index, word.file.id).map(|unit| &unit.edge).collect();
        if loaders.is_empty() {
            return self.in_foreign_file(word);
        }
        let is_text =
            matches!(node.kind(), Kind::Text | Kind::Heredoc | Kind::String) && node.parent().kind() != Kind::Index;
        let is_the_units = match self.symbol.kind {
            _ if is_text && word.is_reference_to(self.symbol) => true,
            SymbolKind::Variable => word.is_on_command_line() || is_key_of_inputs(node),
            SymbolKind::Output if word.qualifiers().last() == Some(&"outputs") => return self.producer(node),
            // `run_cmd("terragrunt", "output", "name")`
            SymbolKind::Output if is_text && word.before().contains("\"output\"") => return Edge::Anywhere,
            _ => false,
        };
        if is_the_units { loaders.into_iter().cloned().collect() } else { Edge::Outside }
    }

    /// Whose output `dependency.net.outputs.NAME` is.
    fn producer(&self, name: Node<'a>) -> Edge {
        let traversal = name.ancestors().find(|outer| outer.kind() == Kind::Traversal);
        let reads = self.index.units().reads(self.index);
        let steps = traversal.into_iter().flat_map(Node::children);
        let dependencies: Vec<&Edge> =
            steps.flat_map(|step| reads.read_by(step)).map(|dependency| &dependency.edge).collect();
        match dependencies[..] {
            [] => self.those(|module| self.index.is_root(module)),
            _ => Edge::perhaps(dependencies.into_iter().filter_map(Edge::known)),
        }
    }

    fn in_component(&self, word: &Word<'a>, node: Node<'a>) -> Edge {
        let dir = word.file.dir();
        let name = match (self.symbol.kind, &word.qualifiers()[..]) {
            (SymbolKind::Output, &["component", name]) => name,
            (SymbolKind::Variable, []) if is_key_of_inputs(node) => node.top_level().label_name(0),
            _ => return Edge::Outside,
        };
        let mut components = self.index.components().iter();
        components
            .find(|component| {
                component.block.label_name(0) == name && self.index.workspace.file(component.block.file()).dir() == dir
            })
            .map_or_else(|| self.in_foreign_file(word), |component| component.edge.clone())
    }
}

fn is_key_of_inputs(node: Node) -> bool {
    let holder = node.ancestors().skip(2).find(|outer| outer.is_entry());
    node.role() == Role::Key
        && node.parent().is_entry()
        && holder.is_some_and(|holder| holder.name() == "inputs" && holder.kind() == Kind::Attribute)
}
