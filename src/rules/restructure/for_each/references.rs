//! Rewrites `count.index`, and each reference to the block, so that every value stays the same.
//!
//! Only the tokens around operands are edited, so a reference may stand inside another.

use super::Counted;
use super::keys::{Keying, picked};
use crate::analysis::{Index, Reference, Target, targets_in};
use crate::rules::Edits;
use crate::rules::restructure::{BY_HAND, Purpose, addresses_of, listed_in, steps_after};
use crate::rules::snippet::Snippet;
use crate::syntax::layout::normalized;
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Edit, Kind, Node, Place, Span, literal};

const UNHOOK: &str = "take that out, convert the blocks at both ends, and put it back with `each.key`";

#[derive(Default)]
pub struct Rewritten {
    pub edits: Edits,
    /// Each is a reason, its place, and the next step.
    pub obstacles: Vec<(&'static str, Place, &'static str)>,
    /// Whether an edit spells the list.
    pub repeats_list: bool,
}

struct Rewriter<'r, 'a> {
    counted: Counted<'a>,
    keying: &'r Keying,
    /// The keys, if they are the same in every state.
    fixed_keys: &'r [String],
    result: Rewritten,
}

pub fn rewrite<'a>(index: &Index<'a>, counted: Counted<'a>, keying: &Keying, fixed_keys: &[String]) -> Rewritten {
    let mut rewriter = Rewriter { counted, keying, fixed_keys, result: Rewritten::default() };
    for (name, target) in targets_in(counted.block) {
        if matches!(target, Target::Builtin) && name.text() == "count" {
            rewriter.position(name.parent());
        }
    }
    for &reference in index.references(counted.module, counted.symbol) {
        let (traversal, step) = (reference.traversal(), steps_after(reference.step).first().copied());
        match Purpose::of(traversal) {
            Purpose::Value => rewriter.value(reference),
            // Terraform waits for all the instances, whichever is named.
            Purpose::DependsOn | Purpose::Failure => {
                rewriter.edit(traversal, Edit::delete(Span::new(reference.step.span().end(), traversal.span().end())));
            }
            Purpose::Trigger => rewriter.constant_key(step, UNHOOK),
            Purpose::Address => {}
        }
    }
    for (_, word) in addresses_of(index, counted.module).into_iter().filter(|&(symbol, _)| symbol == counted.symbol) {
        rewriter.constant_key(word.later_siblings().next(), "apply that block and remove it, then run again");
    }
    rewriter.result
}

impl<'a> Rewriter<'_, 'a> {
    fn edit(&mut self, within: Node, edit: Edit) {
        if within.tree().is_json() && edit.text.contains(['"', '\n']) {
            self.result.obstacles.push(("the new reference cannot be written in JSON", within.place(), BY_HAND));
        }
        self.result.edits.push((within.file(), edit));
    }

    /// `count.index`, in the block itself.
    fn position(&mut self, position: Node<'a>) {
        let (keying, list) = (self.keying, self.counted.list);
        let is_on_destroy = |outer: Node| outer.value_of("when").is_some_and(|when| when.peel().text() == "destroy");
        if position.ancestors().any(is_on_destroy) {
            let help = "keep the value in the resource, and read it from `self`";
            return self.result.obstacles.push((
                "on destroy, a provisioner cannot look up its position",
                position.place(),
                help,
            ));
        }
        if position.ancestors().any(|outer| listed_in(outer).is_some() && Purpose::of(outer) == Purpose::Trigger) {
            return self.result.obstacles.push((
                "`replace_triggered_by` cannot look up a position",
                position.place(),
                UNHOOK,
            ));
        }
        let pick = |collection: Code| picked(position, &normalized(Snippet::of(&collection)?.node()));
        // The keys of a map are counted, and its values are read beside them.
        let map = match keying.list.text().starts_with("keys(") {
            true if list.calls("keys") => list.arguments().next().map(Code::of),
            true => Some(Code::of(list)),
            false => None,
        };
        let is_spelled_as_written = map.is_none() || list.calls("keys");
        let element =
            pick(keying.list.clone()).or_else(|| picked(position, &normalized(list)).filter(|_| is_spelled_as_written));
        let value = map.and_then(|map| Some((pick(Code::call("values", [map.clone()]))?, map)));
        let edit = match (element, value) {
            (Some(span), _) => Edit::replace(span, "each.value"),
            (None, Some((span, map))) => Edit::replace(span, format!("{}[each.value]", map.fitted(Slot::BASE))),
            (None, None) => {
                self.result.repeats_list = true;
                Edit::replace(position.span(), format!("index({}, each.value)", keying.list.fitted(Slot::ELEMENT)))
            }
        };
        self.edit(position, edit);
    }

    /// An index where Terraform takes only a constant.
    fn constant_key(&mut self, step: Option<Node<'a>>, help: &'static str) {
        let Some(step) = step.filter(|step| matches!(step.kind(), Kind::Index | Kind::LegacyIndex)) else { return };
        let position = step.text().trim_matches(['[', ']', '.', ' ']).parse::<usize>().ok();
        match position.and_then(|position| self.fixed_keys.get(position)) {
            Some(key) => self.edit(step, Edit::replace(with_dot(step), format!("[{}]", literal::quote(key)))),
            None => self.result.obstacles.push((
                "this needs a constant key, and there is no one key for it",
                step.place(),
                help,
            )),
        }
    }

    fn value(&mut self, reference: Reference<'a>) {
        let (keying, traversal, steps) = (self.keying, reference.traversal(), steps_after(reference.step));
        let first = steps.first().copied();
        let is_splat = first.is_some_and(|step| matches!(step.kind(), Kind::Splat | Kind::LegacySplat));
        if traversal.parent().calls("length")
            && (first.is_none() || is_splat && steps.iter().skip(1).all(|step| step.kind() == Kind::Field))
        {
            return self.edit(traversal, Edit::delete(Span::new(reference.step.span().end(), traversal.span().end())));
        }
        self.result.repeats_list = true;
        let (before, after) = keying.around_position();
        match first {
            Some(step) if step.kind() == Kind::Index => {
                self.edit(step, Edit::replace(step.span().first_byte(), format!("[{before}")));
                self.edit(step, Edit::replace(step.span().last_byte(), format!("{after}]")));
            }
            Some(step) if step.kind() == Kind::LegacyIndex => {
                let position = step.text().trim_start_matches('.');
                self.edit(step, Edit::replace(with_dot(step), format!("[{before}{position}{after}]")));
            }
            Some(step) if !is_splat => self.result.obstacles.push((
                "this refers to a block that has `count`, but gives no index",
                step.place(),
                BY_HAND,
            )),
            _ => {
                // What `.*` gives ends at the first bracket.
                let last = steps
                    .iter()
                    .take_while(|step| {
                        !step.ends_legacy_splat() || first.is_some_and(|splat| splat.kind() == Kind::Splat)
                    })
                    .last();
                let end = last.unwrap_or(&reference.step).span().end();
                let selector =
                    first.map_or(Span::at(end), |splat| Span::new(reference.step.span().end(), splat.span().end()));
                if end == traversal.span().end() && first.is_some() && self.is_picked_in_step(traversal) {
                    let call = traversal.parent().span();
                    self.edit(traversal, Edit::delete(Span::new(call.start(), traversal.span().start())));
                    self.edit(traversal, Edit::replace(selector, format!("[{before}count.index{after}]")));
                    return self.edit(traversal, Edit::delete(Span::new(end, call.end())));
                }
                let (instance, closing) =
                    (format!("[{}]", keying.key_of(&keying.item)), format!("{}]", keying.filter()));
                self.edit(traversal, Edit::insert(traversal.span().start(), format!("[{}", keying.head())));
                if selector.end() == end {
                    self.edit(traversal, Edit::replace(selector, instance + &closing));
                } else {
                    self.edit(traversal, Edit::replace(selector, instance));
                    self.edit(traversal, Edit::insert(end, closing));
                }
            }
        }
    }

    /// Whether `splat` is in `element(splat, count.index)`, in a block that is counted by the same list.
    fn is_picked_in_step(&self, splat: Node<'a>) -> bool {
        let (call, count) = (splat.parent(), splat.top_level().value_of("count"));
        call.calls("element")
            && !splat.tree().has_comment_in(call.span())
            && call.arguments().nth(1).is_some_and(|position| position.text() == "count.index")
            && count.is_some_and(|count| normalized(count.peel()) == normalized(self.counted.count.value().peel()))
    }
}

/// The span of a step, with the dot that it may follow.
fn with_dot(step: Node) -> Span {
    let before = &step.tree().text()[..step.span().start()];
    Span::new(before.strip_suffix('.').unwrap_or(before).len(), step.span().end())
}
