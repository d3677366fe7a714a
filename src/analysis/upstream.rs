//! Everything that some expressions depend on, by whatever operation. Sensitivity spreads this way.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Index, Reference, Site, SymbolKind, Target, targets_in};
use crate::syntax::Node;
use crate::workspace::ModuleId;

#[derive(Default)]
pub struct Upstream<'a> {
    /// Each reference that was reached, with the expression that holds it and a start that led there.
    references: Vec<(Reference<'a>, Site<'a>, Site<'a>)>,
    /// For each expression, those that read it.
    readers: FxHashMap<Site<'a>, Vec<Site<'a>>>,
}

impl<'a> Upstream<'a> {
    pub fn of(index: &Index<'a>, starts: impl IntoIterator<Item = Site<'a>>) -> Self {
        let mut upstream = Self::default();
        let mut pending: Vec<(Site, Site)> = starts.into_iter().map(|start| (start, start)).collect();
        let mut seen = FxHashSet::default();
        while let Some((site, start)) = pending.pop() {
            for (_, target) in targets_in(site.node) {
                upstream.references.extend(target.reference().map(|reference| (reference, site, start)));
                for input in inputs(index, site, target) {
                    upstream.readers.entry(input).or_default().push(site);
                    pending.extend(seen.insert(input).then_some((input, start)));
                }
            }
        }
        upstream
    }

    /// Each reference, with its module and one of the starts that depend on it.
    pub fn references(&self) -> impl Iterator<Item = (ModuleId, Reference<'a>, Site<'a>)> {
        self.references.iter().map(|&(reference, holder, start)| (holder.module, reference, start))
    }

    /// The expressions that depend on a reference that passes `test`.
    pub fn dependents_of(&self, test: impl Fn(ModuleId, Reference<'a>) -> bool) -> FxHashSet<Site<'a>> {
        let holders = self.references.iter().filter(|(reference, holder, _)| test(holder.module, *reference));
        let mut pending: Vec<Site> = holders.map(|&(_, holder, _)| holder).collect();
        let mut found = FxHashSet::default();
        while let Some(site) = pending.pop() {
            if found.insert(site) {
                pending.extend(self.readers.get(&site).into_iter().flatten());
            }
        }
        found
    }
}

fn inputs<'a>(index: &Index<'a>, site: Site<'a>, target: Target<'a>) -> Vec<Site<'a>> {
    let reference = match target {
        Target::Symbol(reference) => reference,
        Target::Iterator(block) => return block.value_of("for_each").map(|each| site.at(each)).into_iter().collect(),
        _ => return Vec::new(),
    };
    let definitions = index.definitions(site.module, reference);
    match reference.symbol.kind {
        SymbolKind::Module if definitions.is_empty() => {
            let callee = index.callee(site.module, reference.symbol.name);
            let outputs =
                |callee| index.workspace.blocks(callee, "output").map(move |output| Site::new(callee, output));
            callee.into_iter().flat_map(outputs).collect()
        }
        // An attribute keeps the marks of the argument that it was set by.
        SymbolKind::Resource | SymbolKind::Data => {
            let attribute = reference.step.later_siblings().find_map(Node::step_key).map(Node::name);
            let is_read = |argument: &Node| attribute.is_none_or(|name| name == argument.name() || name == "output");
            let arguments = index.declarations(site.module, reference.symbol).iter().flat_map(|block| block.entries());
            arguments.filter(is_read).map(|argument| site.at(argument)).collect()
        }
        _ => definitions,
    }
}
