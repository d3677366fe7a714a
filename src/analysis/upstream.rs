//! Everything that some expressions depend on, by whatever operation. Sensitivity spreads this way.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Index, Reference, Site, SymbolKind, Target, targets_in};
use crate::syntax::Node;
use crate::workspace::ModuleId;

#[derive(Default)]
pub struct Upstream<'a> {
    /// Each reference that was reached, with the expression that holds it and a start that led there.
    references: Vec<(Reference<'a>, Site<'a>, Site<'a>)>,
    /// For each input, those that read it.
    readers: FxHashMap<Input<'a>, Vec<Input<'a>>>,
}

/// Many references to something with many definitions meet in one of these, and so stay linear.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Input<'a> {
    Expression(Site<'a>),
    /// The values of a variable, by its declaration.
    Variable(Node<'a>),
    Outputs(ModuleId),
}

impl<'a> Upstream<'a> {
    pub fn of(index: &Index<'a>, starts: impl IntoIterator<Item = Site<'a>>) -> Self {
        let mut upstream = Self::default();
        let mut pending: Vec<(Input, Site)> =
            starts.into_iter().map(|start| (Input::Expression(start), start)).collect();
        let (mut seen, mut inputs) = (FxHashSet::default(), Vec::new());
        while let Some((reader, start)) = pending.pop() {
            match reader {
                Input::Expression(site) => {
                    for (_, target) in targets_in(site.node) {
                        upstream.references.extend(target.reference().map(|reference| (reference, site, start)));
                        inputs.extend(inputs_of(index, site, target));
                    }
                }
                Input::Variable(declaration) => {
                    inputs.extend(index.shared_sources(declaration).map(|source| Input::Expression(source.value())));
                }
                Input::Outputs(module) => {
                    let outputs = index.workspace.blocks(module, "output");
                    inputs.extend(outputs.map(|output| Input::Expression(Site::new(module, output))));
                }
            }
            for input in inputs.drain(..) {
                upstream.readers.entry(input).or_default().push(reader);
                pending.extend(seen.insert(input).then_some((input, start)));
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
        let mut pending: Vec<Input> = holders.map(|&(_, holder, _)| Input::Expression(holder)).collect();
        let mut found = FxHashSet::default();
        while let Some(input) = pending.pop() {
            if found.insert(input) {
                pending.extend(self.readers.get(&input).into_iter().flatten());
            }
        }
        found
            .into_iter()
            .filter_map(|input| if let Input::Expression(site) = input { Some(site) } else { None })
            .collect()
    }
}

fn inputs_of<'a>(index: &Index<'a>, site: Site<'a>, target: Target<'a>) -> Vec<Input<'a>> {
    let expression = |node| Input::Expression(site.at(node));
    let reference = match target {
        Target::Symbol(reference) => reference,
        Target::Iterator(block) => return Vec::from_iter(block.value_of("for_each").map(expression)),
        _ => return Vec::new(),
    };
    let declarations = index.declarations(site.module, reference.symbol);
    match reference.symbol.kind {
        SymbolKind::Variable => Vec::from_iter(declarations.first().copied().map(Input::Variable)),
        // An attribute keeps the marks of the argument that it was set by.
        SymbolKind::Resource | SymbolKind::Data => {
            let attribute = reference.step.later_siblings().find_map(Node::step_key).map(Node::name);
            let is_read = |argument: &Node| attribute.is_none_or(|name| name == argument.name() || name == "output");
            declarations.iter().flat_map(|block| block.entries()).filter(is_read).map(expression).collect()
        }
        kind => match index.definitions(site.module, reference) {
            none if none.is_empty() && kind == SymbolKind::Module => {
                Vec::from_iter(index.callee(site.module, reference.symbol.name).map(Input::Outputs))
            }
            definitions => definitions.into_iter().map(Input::Expression).collect(),
        },
    }
}
