//! What a word is in a file that Terraform itself loads.

use super::{Search, Word};
use crate::analysis::{Edge, Site, SymbolKind, Target};
use crate::syntax::{Kind, Node, Role};
use crate::workspace::{FileKind, ModuleId};

impl<'a> Search<'_, '_, 'a> {
    pub(super) fn in_code(&self, word: &Word<'a>) -> Edge {
        let index = self.index;
        let is_test = word.file.kind == FileKind::Test;
        // Within its own module, a variable goes by `var.name` alone.
        let may_be_own = self.symbol.kind != SymbolKind::Variable || word.is_reference_to(self.symbol);
        // A module that neither loses the name nor has a way to one that does need not be parsed.
        let is_concerned = |&module: &ModuleId| {
            may_be_own && self.modules.contains(&module)
                || index.calls.has_local(module)
                || self.symbol.kind == SymbolKind::Output && index.states().has_reader_in(module)
        };
        if !is_test && !word.file.modules.iter().any(is_concerned) {
            return Edge::Outside;
        }
        let Some(node) = word.node() else { return Edge::Outside };
        let modules = if is_test { index.tests().modules_of(node) } else { &word.file.modules };
        Edge::perhaps(modules.iter().flat_map(|&module| self.meaning(word, Site::new(module, node)).modules().to_vec()))
    }

    fn meaning(&self, word: &Word<'a>, site: Site<'a>) -> Edge {
        let (index, node) = (self.index, site.node);
        let step = node.ancestors().take(2).find(|step| step.role() == Role::Step && step.step_key() == Some(node));
        let block = node.top_level();
        match (step, self.symbol.kind) {
            // An address that something once had.
            (Some(_), _)
                if block.name() == "moved" || block.name() == "removed" && word.is_reference_to(self.symbol) =>
            {
                Edge::Outside
            }
            // On the left of `providers`, an alias is the called module's.
            (Some(step), SymbolKind::Provider) if block.name() == "module" && step.parent().role() == Role::Key => {
                let is_alias = word.is_reference_to(self.symbol);
                if is_alias { index.edge_of(site.module, block.label_name(0)) } else { Edge::Outside }
            }
            (Some(step), _) if word.is_reference_to(self.symbol) => {
                let base = step.parent().find(Role::Base).filter(|base| base.kind() == Kind::Name);
                let is_bound =
                    base.is_some_and(|base| matches!(Target::of(base), Target::Loop(_) | Target::Iterator(_)));
                if is_bound { Edge::Outside } else { Edge::Known(site.module) }
            }
            (Some(step), SymbolKind::Output) => {
                self.values.before_step(site.at(step)).outputs_of().map_or(Edge::Outside, Edge::Known)
            }
            (Some(_), SymbolKind::Resource | SymbolKind::Data | SymbolKind::Module) if is_address(node) => {
                self.owner_of_address(word, site.module)
            }
            (None, SymbolKind::Variable) if node.role() == Role::Key => match node.parent().owner() {
                holder
                    if holder == block
                        && block.name() == "module"
                        && index.sets_variable(site.module, node.parent()) =>
                {
                    let own = index.calls.edge(site.at(block)).known();
                    let overridden = index.workspace.is_override(site.module, node.file());
                    own.or(index.callee(site.module, block.label_name(0)).filter(|_| overridden))
                        .map_or(Edge::Outside, Edge::Known)
                }
                holder if holder.name() == "variables" && word.file.kind == FileKind::Test => Edge::Known(site.module),
                _ => Edge::Outside,
            },
            _ => Edge::Outside,
        }
    }

    /// The module in which an address such as `module.a.module.b.aws_vpc.name` ends, if it ends in the symbol.
    fn owner_of_address(&self, word: &Word<'a>, mut module: ModuleId) -> Edge {
        let qualifiers = word.qualifiers();
        let mut rest = &qualifiers[..];
        while let ["module", call, inner @ ..] = rest {
            let Some(callee) = self.index.callee(module, call) else { return Edge::Outside };
            (module, rest) = (callee, inner);
        }
        let expected = self.symbol.to_string();
        if expected.split('.').eq(rest.iter().copied().chain([word.text()])) {
            Edge::Known(module)
        } else {
            Edge::Outside
        }
    }

    pub(super) fn in_var_file(&self, word: &Word<'a>) -> Edge {
        if self.symbol.kind != SymbolKind::Variable || !word.is_key() {
            return Edge::Outside;
        }
        let (index, file) = (self.index, word.file);
        if let Some(edge) = index.strays().edge(file.id) {
            let is_set = word.node().is_some_and(|key| key.role() == Role::Key && key.parent().is_top_level());
            return if is_set { edge.clone() } else { Edge::Outside };
        }
        if !file.modules.is_empty() && !file.modules.iter().any(|module| self.modules.contains(module)) {
            return Edge::Outside;
        }
        match word.node() {
            Some(key) if key.role() == Role::Key && key.parent().is_top_level() => {
                Edge::perhaps(file.modules.iter().copied())
            }
            None if file.tree().is_err() && !word.is_in_comment() && file.modules.is_empty() => {
                self.those(|module| index.is_root(module))
            }
            _ => Edge::Outside,
        }
    }
}

fn is_address(node: Node) -> bool {
    let argument = node.ancestors().find(|outer| outer.is_entry()).map_or("", Node::name);
    matches!((node.top_level().name(), argument), ("import", "to") | ("removed", "from") | (_, "target"))
}
