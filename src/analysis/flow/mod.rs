//! Where a value goes: through locals, collections, loops, functions, module calls and templates,
//! to each place that does something with it.

mod arguments;
mod expressions;
mod ledger;
mod summary;
#[cfg(test)]
mod tests;
mod uses;

use std::rc::Rc;

use rustc_hash::FxHashSet;

pub(super) use summary::Summaries;
use summary::Summary;
pub use uses::{Effect, Layer, Step, Use};

use super::{Index, Site, Symbol, SymbolKind, Ty, repetition};
use crate::syntax::Node;

/// How many layers and steps a trail may gather. Only a cycle comes near it.
const MAX_NESTING: usize = 24;
const TOO_FAR: &str = "passed on through too many steps to follow";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Follow the value and every part of it.
    Everything,
    /// The value is an object: stop at each key that is read from it.
    Keys,
}

/// How the followed value relates to the expression that the search has reached.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Trail<'a> {
    /// The collections that have been put around it, the outermost last.
    layers: Vec<Layer<'a>>,
    /// The steps that have been taken into it.
    path: Vec<Step<'a>>,
    /// It went through `flatten`, so its depth is not certain.
    is_blurred: bool,
}

impl<'a> Trail<'a> {
    fn inside(mut self, layer: Layer<'a>) -> Self {
        self.layers.push(layer);
        self
    }

    fn is_exposed(&self) -> bool {
        self.layers.is_empty()
    }
}

pub struct Flow<'i, 'a> {
    index: &'i Index<'a>,
    goal: Goal,
    /// Whether the followed value is a list, if that is known.
    is_a_list: Option<bool>,
    pending: Vec<(Site<'a>, Trail<'a>)>,
    seen: FxHashSet<(Site<'a>, Trail<'a>)>,
    /// The value came in by a `module` block, and goes out by the same one.
    is_in_call: bool,
    found: Summary<'a>,
    summaries: Rc<Summaries<'a>>,
}

impl<'i, 'a> Flow<'i, 'a> {
    pub fn new(index: &'i Index<'a>, goal: Goal) -> Self {
        Self::sharing(index, goal, Rc::default())
    }

    /// `summaries` must be those of flows with the same goal.
    pub(super) fn sharing(index: &'i Index<'a>, goal: Goal, summaries: Rc<Summaries<'a>>) -> Self {
        let (pending, seen, found) = Default::default();
        Self { index, goal, is_a_list: None, pending, seen, is_in_call: false, found, summaries }
    }

    /// Says whether the followed value is a list, which 0.11 spliced into any brackets around it.
    pub fn of_a_list(self, is_a_list: bool) -> Self {
        Self { is_a_list: Some(is_a_list), ..self }
    }

    /// The uses of a variable, in every module that shares its declaration.
    pub fn uses_of_variable(mut self, declaration: Node<'a>) -> Vec<Use<'a>> {
        let symbol = Symbol::new(SymbolKind::Variable, declaration.label_name(0));
        for &module in self.index.sharers(declaration) {
            self.follow_references(module, symbol, &Trail::default());
            let may_use_it = |code: &Node| {
                code.children().next().is_some() && !code.text().starts_with("<<") || code.text().contains(symbol.name)
            };
            for code in self.index.unread_code(module).filter(may_use_it) {
                self.give_up(Site::new(module, code), "used in generated code that cannot be read");
            }
        }
        self.run()
    }

    /// The uses of the outputs object of each `module` block or remote-state data source.
    pub fn uses_of_outputs(mut self, blocks: impl IntoIterator<Item = Site<'a>>) -> Vec<Use<'a>> {
        for block in blocks {
            let trail = Trail::default();
            self.follow_instances(
                block,
                if super::States::is_reader(block.node) { trail.inside(Layer::State) } else { trail },
            );
        }
        self.run()
    }

    /// The uses of each instance of a resource or data source.
    pub fn uses_of_instances(mut self, block: Site<'a>) -> Vec<Use<'a>> {
        self.follow_instances(block, Trail::default());
        self.run()
    }

    /// The uses of the elements of the map that a traversal has reached once `step` is taken.
    pub fn uses_of_elements(mut self, steps: impl IntoIterator<Item = Site<'a>>) -> Vec<Use<'a>> {
        steps.into_iter().for_each(|step| self.after_step(step, Trail::default().inside(Layer::Mapping)));
        self.run()
    }

    /// The uses of what a traversal has reached once `step` is taken.
    pub fn uses_after_steps(mut self, steps: impl IntoIterator<Item = Site<'a>>) -> Vec<Use<'a>> {
        steps.into_iter().for_each(|step| self.after_step(step, Trail::default()));
        self.run()
    }

    fn run(mut self) -> Vec<Use<'a>> {
        self.follow_pending();
        self.summaries.steps.set(0);
        self.found.uses.sort_by_key(|entry| entry.place);
        let ledger = self.summaries.ledger.borrow();
        self.found.uses.iter().map(|&entry| ledger.read(entry)).collect()
    }

    fn follow_pending(&mut self) {
        while let Some((site, trail)) = self.pending.pop() {
            if !self.may_take_step(&trail) {
                return self.give_up(site, TOO_FAR);
            }
            self.step(site, trail);
        }
    }

    /// Counts a step, and says whether the search is still within its limits.
    fn may_take_step(&self, trail: &Trail<'a>) -> bool {
        // A rename follows one value, but inference follows thousands, and each must stay cheap.
        let budget = if self.goal == Goal::Keys { 2_000_000 } else { 100_000 };
        let steps = self.summaries.steps.replace(self.summaries.steps.get() + 1);
        steps <= budget && trail.layers.len() + trail.path.len() <= MAX_NESTING
    }

    /// Goes on from an expression whose value is, holds, or is part of the followed one.
    fn follow(&mut self, site: Site<'a>, trail: Trail<'a>) {
        if self.seen.insert((site, trail.clone())) {
            self.pending.push((site, trail));
        }
    }

    fn record(&mut self, site: Site<'a>, trail: &Trail<'a>, effect: Effect<'a>) {
        self.found.uses.push(self.summaries.ledger.borrow_mut().add(site, trail, effect));
    }

    fn give_up(&mut self, site: Site<'a>, reason: &'static str) {
        self.found.uses.push(self.summaries.ledger.borrow_mut().give_up(site, reason));
    }

    /// What an object or map of type `ty` has under `name`.
    fn field_of<'t>(&mut self, ty: &'t Ty, name: &str) -> Option<&'t Ty> {
        if let (summary::ANY_NAME, Ty::Object(fields)) = (name, ty) {
            self.found.names.extend(fields.iter().map(|(field, _)| field.clone()));
        }
        ty.field(name)
    }

    /// Goes on at the references to a block, one instance of which has the trail.
    fn follow_instances(&mut self, block: Site<'a>, trail: Trail<'a>) {
        let Some((symbol, _)) = Symbol::declared_by(block.node) else { return };
        let trail = match repetition(self.index.declarations(block.module, symbol)).map(Node::name) {
            _ if symbol.kind == SymbolKind::Module && self.index.is_legacy(block.module) => trail,
            Some("count") => trail.inside(Layer::Sequence),
            Some(_) => trail.inside(Layer::Mapping),
            None => trail,
        };
        self.follow_references(block.module, symbol, &trail);
    }
}
