//! What the name at some place in a file stands for. It is the question that an editor asks.

use super::{Index, Site, Symbol, SymbolKind, Target, Values};
use crate::syntax::{Kind, Node, Place, Role};
use crate::workspace::{FileKind, ModuleId};

/// A declaration, and the word that names it at the place that was asked about.
#[derive(Clone, Copy)]
pub struct Located<'a> {
    pub module: ModuleId,
    pub symbol: Symbol<'a>,
    pub word: Node<'a>,
}

impl<'a> Index<'a> {
    pub fn locate(&self, place: Place) -> Option<Located<'a>> {
        let file = self.workspace.generated_over(place).unwrap_or(self.workspace.file(place.file));
        let tree = file.tree().ok().filter(|_| file.kind.is_parsed())?;
        // A cursor just after a name is still on it.
        let offsets = [place.span.start(), place.span.start().saturating_sub(1)];
        let nodes = offsets.into_iter().filter_map(|offset| tree.node_at(offset));
        let leaves = nodes.filter(|node| node.children().next().is_none() && node.span().contains(place.span));
        let is_declared = |found: &Located<'a>| self.scope(found.module).declares(found.symbol);
        leaves.into_iter().find_map(|word| self.candidates(word).into_iter().find(is_declared))
    }

    fn candidates(&self, word: Node<'a>) -> Vec<Located<'a>> {
        let (file, values) = (self.workspace.file(word.file()), Values::new(self));
        let named = |kind, module| Located { module, symbol: Symbol::new(kind, word.name()), word };
        let step = word.ancestors().take(2).find(|step| step.role() == Role::Step);
        let modules = if file.kind == FileKind::Test { self.tests().modules_of(word) } else { &file.modules };
        let mut found = Vec::new();
        for &module in modules.iter().filter(|_| matches!(file.kind, FileKind::Config | FileKind::Test)) {
            let callee = step.and_then(|step| values.before_step(Site::new(module, step)).outputs_of());
            found.extend(declared(module, word));
            found.extend(callee.map(|callee| named(SymbolKind::Output, callee)));
            found.extend(referred_to(module, word));
        }
        if let Some(step) = step.filter(|_| file.kind == FileKind::Settings) {
            found.extend(self.dependencies_read_at(step).map(|producer| named(SymbolKind::Output, producer)));
        }
        if word.role() == Role::Key && word.parent().is_entry() {
            found.extend(self.modules_set_by(word.parent(), modules).map(|module| named(SymbolKind::Variable, module)));
        }
        found
    }

    /// The modules whose output a step of Terragrunt's `dependency.NAME.outputs` reads.
    fn dependencies_read_at(&self, step: Node<'a>) -> impl Iterator<Item = ModuleId> {
        let outputs = step.parent().children().take_while(|&earlier| earlier != step).last();
        let dependencies = outputs.into_iter().flat_map(|outputs| self.units().reads(self).read_by(outputs));
        dependencies.filter_map(|dependency| dependency.edge.known())
    }

    /// The modules that have a variable which `entry` sets. `homes` are those of its file.
    fn modules_set_by(&self, entry: Node<'a>, homes: &[ModuleId]) -> impl Iterator<Item = ModuleId> {
        let callees = homes.iter().filter_map(move |&module| self.callee(module, entry.top_level().label_name(0)));
        let units = self.units().entries_named(entry.name()).filter_map(|(unit, _)| unit.module);
        let others =
            self.atmos().recipients(entry.parent()).into_iter().flatten().chain(self.strays().edge(entry.file()));
        let takers = homes.iter().copied().chain(callees).chain(units).chain(others.filter_map(|edge| edge.known()));
        takers.filter(move |&module| self.sources(module, entry.name()).iter().any(|source| source.entry.node == entry))
    }
}

fn declared(module: ModuleId, word: Node<'_>) -> Option<Located<'_>> {
    let (symbol, _) = word.ancestors().take(4).filter_map(Symbol::declared_by).find(|&(_, own)| own == word)?;
    Some(Located { module, symbol, word })
}

/// `var` in `var.region` stands for the whole reference.
fn referred_to(module: ModuleId, word: Node<'_>) -> Option<Located<'_>> {
    let traversal = word.ancestors().take(3).find(|outer| outer.kind() == Kind::Traversal)?;
    let base = traversal.find(Role::Base).filter(|base| base.kind() == Kind::Name)?;
    let reference =
        Target::of(base).reference().filter(|reference| word.span().start() < reference.step.span().end())?;
    Some(Located { module, symbol: reference.symbol, word: reference.word() })
}
