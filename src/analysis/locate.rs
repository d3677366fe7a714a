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
        let file = self.workspace.file(word.file());
        let named = |kind, module| Located { module, symbol: Symbol::new(kind, word.name()), word };
        let step = word.ancestors().take(2).find(|step| step.role() == Role::Step);
        let entry = Some(word.parent()).filter(|entry| word.role() == Role::Key && entry.is_entry());
        let modules = if file.kind == FileKind::Test { self.tests().modules_of(word) } else { &file.modules };
        let mut found = Vec::new();
        for &module in modules.iter().filter(|_| matches!(file.kind, FileKind::Config | FileKind::Test)) {
            let declared = word.ancestors().take(4).filter_map(Symbol::declared_by).find(|&(_, own)| own == word);
            found.extend(declared.map(|(symbol, _)| Located { module, symbol, word }));
            let object = step.map(|step| Values::new(self).before_step(Site::new(module, step)));
            found.extend(object.and_then(|object| object.outputs_of()).map(|callee| named(SymbolKind::Output, callee)));
            // `var` in `var.region` stands for the whole reference.
            let traversal = word.ancestors().take(3).find(|outer| outer.kind() == Kind::Traversal);
            let base =
                traversal.and_then(|traversal| traversal.find(Role::Base)).filter(|base| base.kind() == Kind::Name);
            let reference = base.and_then(|base| Target::of(base).reference());
            let reference = reference.filter(|reference| word.span().start() < reference.step.span().end());
            found.extend(reference.map(|reference| Located {
                module,
                symbol: reference.symbol,
                word: reference.word(),
            }));
        }
        if let Some(step) = step.filter(|_| file.kind == FileKind::Settings) {
            let outputs = step.parent().children().take_while(|&earlier| earlier != step).last();
            let dependencies = outputs.into_iter().flat_map(|outputs| self.units().reads(self).read_by(outputs));
            found.extend(
                dependencies
                    .filter_map(|dependency| dependency.edge.known())
                    .map(|producer| named(SymbolKind::Output, producer)),
            );
        }
        if let Some(entry) = entry {
            let callees = modules.iter().filter_map(|&module| self.callee(module, entry.top_level().label_name(0)));
            let units = self.units().entries_named(entry.name()).filter_map(|(unit, _)| unit.module);
            let others =
                self.atmos().recipients(entry.parent()).into_iter().flatten().chain(self.strays().edge(file.id));
            let takers =
                modules.iter().copied().chain(callees).chain(units).chain(others.filter_map(|edge| edge.known()));
            let is_set_by_it =
                |&module: &ModuleId| self.sources(module, entry.name()).iter().any(|source| source.entry.node == entry);
            found.extend(takers.filter(is_set_by_it).map(|module| named(SymbolKind::Variable, module)));
        }
        found
    }
}
