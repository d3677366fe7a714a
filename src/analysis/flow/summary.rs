//! The uses of one name, worked out once and reused, so that time stays linear in a long chain of
//! modules or locals, and in a local that is made of many variables and has many readers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ledger::{Entry, Ledger};
use super::{Effect, Flow, Goal, Layer, TOO_FAR, Trail};
use crate::analysis::{Site, Symbol};
use crate::syntax::Node;
use crate::workspace::ModuleId;

/// Stands for the name of a field in a summary that holds for any field which no code names.
pub(super) const ANY_NAME: &str = "\0";
/// With more references than this, one summary serves all the fields of an object.
const MANY_REFERENCES: usize = 16;
/// With more uses than this, only one of each kind is kept.
const MANY_USES: usize = 32;
const MAX_USES: usize = 2_000;

/// What flows have found, for those that come after them.
#[derive(Default)]
pub struct Summaries<'a> {
    /// `None` marks one that is being worked out: a cycle.
    known: RefCell<FxHashMap<Question<'a>, Option<Rc<Summary<'a>>>>>,
    pub(super) ledger: RefCell<Ledger<'a>>,
    /// The steps taken for the value that is being followed.
    pub(super) steps: Cell<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Question<'a> {
    module: ModuleId,
    symbol: Symbol<'a>,
    /// With no path: one answer serves whichever part of a value has come here.
    trail: Trail<'a>,
    is_in_call: bool,
    is_a_list: Option<bool>,
    /// Leave out the references that read a field by name at once.
    skips_named: bool,
}

#[derive(Default)]
pub(super) struct Summary<'a> {
    pub uses: Vec<Entry>,
    /// How the value leaves the call that it is followed into, each trail inside the name of an output.
    pub exits: Vec<Trail<'a>>,
    /// The names that [`ANY_NAME`] was compared with. The summary does not hold for those.
    pub names: FxHashSet<String>,
    /// The references that were left out, by the field that each reads.
    skipped: FxHashMap<&'a str, Vec<Node<'a>>>,
}

impl<'a> Flow<'_, 'a> {
    /// Goes on at each reference to `symbol`.
    pub(super) fn follow_references(&mut self, module: ModuleId, symbol: Symbol<'a>, trail: &Trail<'a>) {
        let exits = self.take_in(module, symbol, trail, self.is_in_call);
        self.found.exits.extend(exits);
    }

    /// Takes in the uses of `symbol`, and returns the exits.
    pub(super) fn take_in(
        &mut self,
        module: ModuleId,
        symbol: Symbol<'a>,
        trail: &Trail<'a>,
        is_in_call: bool,
    ) -> Vec<Trail<'a>> {
        let references = self.index.references(module, symbol);
        let Some(first) = references.first().map(|first| Site::new(module, first.step)) else { return Vec::new() };
        let question = Question {
            module,
            symbol,
            trail: Trail { layers: trail.layers.clone(), path: Vec::new(), is_blurred: trail.is_blurred },
            is_in_call,
            is_a_list: self.is_a_list.filter(|_| trail.path.is_empty()),
            skips_named: false,
        };
        let known = self.found.uses.len();
        let mut exits = if references.len() > MANY_REFERENCES
            && let Some(&Layer::Field(name)) = trail.layers.last()
            && !trail.layers.contains(&Layer::Field(ANY_NAME))
            && let Some(exits) = self.take_in_for_any_name(&question, name)
        {
            exits
        } else if let Some(summary) = self.summary(question) {
            self.found.uses.extend_from_slice(&summary.uses);
            self.found.names.extend(summary.names.iter().cloned());
            summary.exits.clone()
        } else {
            self.record(first, trail, Effect::Opaque("passed around in a cycle"));
            return Vec::new();
        };
        self.summaries.ledger.borrow_mut().put_below(&trail.path, &mut self.found.uses[known..]);
        exits.iter_mut().for_each(|exit| exit.path = [&trail.path[..], &exit.path].concat());
        if !exits.iter().all(|exit| self.may_take_step(exit)) {
            self.give_up(first, TOO_FAR);
            exits.clear();
        }
        exits
    }

    /// `None` if the summary for any field does not hold for the one called `name`.
    fn take_in_for_any_name(&mut self, question: &Question<'a>, name: &'a str) -> Option<Vec<Trail<'a>>> {
        let mut general = Question { skips_named: true, ..question.clone() };
        general.trail.layers.pop();
        general.trail.layers.push(Layer::Field(ANY_NAME));
        let summary = self.summary(general).filter(|summary| !summary.names.contains(name))?;
        let named = self.summarise(question, summary.skipped.get(name).into_iter().flatten().copied());
        let restore = |layers: &mut [Layer<'a>]| {
            layers
                .iter_mut()
                .filter(|layer| **layer == Layer::Field(ANY_NAME))
                .for_each(|layer| *layer = Layer::Field(name));
        };
        let (mut uses, mut exits) = (summary.uses.clone(), summary.exits.clone());
        self.summaries.ledger.borrow_mut().change_layers(&mut uses, restore);
        exits.iter_mut().for_each(|exit| restore(&mut exit.layers));
        self.found.uses.extend(uses.into_iter().chain(named.uses));
        exits.extend(named.exits);
        Some(exits)
    }

    fn summary(&self, question: Question<'a>) -> Option<Rc<Summary<'a>>> {
        if let Some(known) = self.summaries.known.borrow().get(&question) {
            return known.clone();
        }
        self.summaries.known.borrow_mut().insert(question.clone(), None);
        let (mut steps, mut skipped) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for reference in self.index.references(question.module, question.symbol) {
            match reference.step.later_siblings().next().and_then(Node::step_key).filter(|_| question.skips_named) {
                Some(key) => skipped.entry(key.name()).or_default().push(reference.step),
                None => steps.push(reference.step),
            }
        }
        let summary = Rc::new(Summary { skipped, ..self.summarise(&question, steps) });
        self.summaries.known.borrow_mut().insert(question, Some(summary.clone()));
        Some(summary)
    }

    fn summarise(&self, question: &Question<'a>, steps: impl IntoIterator<Item = Node<'a>>) -> Summary<'a> {
        let mut inner = Flow {
            is_in_call: question.is_in_call,
            is_a_list: question.is_a_list,
            ..Flow::sharing(self.index, self.goal, self.summaries.clone())
        };
        // A chain of locals or modules can be longer than any fixed stack.
        stacker::maybe_grow(1 << 18, 8 << 20, || {
            steps
                .into_iter()
                .for_each(|step| inner.after_step(Site::new(question.module, step), question.trail.clone()));
            inner.follow_pending();
        });
        let mut summary = inner.found;
        let mut seen = FxHashSet::default();
        summary.exits.retain(|exit| seen.insert(exit.clone()));
        if summary.uses.len() > MANY_USES {
            let mut ledger = self.summaries.ledger.borrow_mut();
            ledger.thin_out(&mut summary.uses, self.goal);
            if self.goal == Goal::Everything && summary.uses.len() > MAX_USES {
                let first = ledger.site_of(summary.uses[0]);
                summary.uses.truncate(MANY_USES);
                summary.uses.push(ledger.give_up(first, "used in too many places to follow"));
            }
            summary.uses.shrink_to_fit();
        }
        summary
    }
}
