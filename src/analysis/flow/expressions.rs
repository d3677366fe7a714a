//! How a value moves from an expression to the one around it.

use super::summary::ANY_NAME;
use super::{Effect, Flow, Goal, Layer, Step, Trail};
use crate::analysis::functions::{Facts, Param, signature, verbs_of};
use crate::analysis::{Site, Target, Ty, is_state_argument, targets_in};
use crate::syntax::{Kind, Node, Operator, Role};

impl<'a> Flow<'_, 'a> {
    pub(super) fn step(&mut self, site: Site<'a>, trail: Trail<'a>) {
        let (node, parent) = (site.node, site.node.parent());
        let outer = site.at(parent);
        let siblings = |role| parent.all(role).filter(|&other| other != node).map(|other| site.at(other)).collect();
        match (parent.kind(), node.role()) {
            (Kind::Paren | Kind::Quoted, _) => self.follow(outer, trail),
            (Kind::Interpolation, _) if parent.parent().wrapped().is_some() => {
                self.follow(site.at(parent.parent()), trail)
            }
            (Kind::Interpolation, _) | (_, Role::Key) => self.record(site, &trail, Effect::Printed),
            // A key is converted to what the collection needs.
            (Kind::Index, _) => self.record(site, &Trail { is_blurred: true, ..trail }, Effect::Printed),
            (Kind::Not | Kind::Binary(Operator::And | Operator::Or), _) | (_, Role::Condition) => {
                self.convert(site, trail, &Ty::Bool)
            }
            (Kind::Binary(Operator::Eq | Operator::NotEq), _) => {
                let other = parent.children().find(|&other| other != node).unwrap_or(node);
                let effect = if other.peel().kind() == Kind::Null {
                    Effect::NullChecked
                } else {
                    Effect::Compared(Some(site.at(other)))
                };
                self.record(site, &trail, effect);
            }
            (Kind::Negate | Kind::Binary(_), _) => self.convert(site, trail, &Ty::Number),
            (Kind::Conditional, _) => {
                self.record(site, &trail, Effect::Unified(siblings(Role::Branch)));
                self.follow(outer, trail);
            }
            // 0.11 spliced a list into the list around it.
            (Kind::Tuple, _)
                if self.index.is_legacy(site.module) && trail.is_exposed() && self.goal == Goal::Everything =>
            {
                match self.is_a_list.filter(|_| trail.path.is_empty()) {
                    Some(true) => self.follow(outer, trail),
                    Some(false) => self.follow(outer, trail.inside(Layer::Sequence)),
                    None => self.follow(outer, Trail { is_blurred: true, ..trail }.inside(Layer::Sequence)),
                }
            }
            (Kind::Tuple, _) => self.follow(outer, trail.inside(Layer::Sequence)),
            (Kind::Item, _) => self.follow(site.at(parent.parent()), trail.inside(layer_under(parent.key()))),
            (Kind::Traversal, _) => self.after_step(site, trail),
            (_, Role::Collection) => {
                let binding = |role| parent.find(role).map(|word| bound_by(parent, word)).unwrap_or_default();
                self.iterate(site, trail, !binding(Role::KeyVariable).is_empty(), binding(Role::ValueVariable));
            }
            (Kind::For { groups }, _) => {
                let trail = if groups { trail.inside(Layer::Sequence) } else { trail };
                self.follow(
                    outer,
                    trail.inside(if parent.find(Role::Key).is_some() { Layer::Mapping } else { Layer::Sequence }),
                );
            }
            (Kind::Call { expands }, _) if expands && node.later_siblings().next().is_none() => {
                if let Some(trail) = self.enter(site, trail, Step::Position) {
                    self.argument(site, trail);
                }
            }
            (Kind::Call { .. }, _) => self.argument(site, trail),
            (Kind::Attribute, _) => self.assigned(site, trail),
            _ => self.record(site, &trail, Effect::Opaque("used in a way that tfmigrate cannot follow")),
        }
    }

    /// Applies the steps of a traversal that come after `last`, then goes on from the traversal.
    pub(super) fn after_step(&mut self, last: Site<'a>, mut trail: Trail<'a>) {
        if last.node.parent().kind() != Kind::Traversal {
            return self.follow(last, trail);
        }
        let mut splats = 0usize;
        for step in last.node.later_siblings() {
            if step.ends_legacy_splat() {
                splats = splats.saturating_sub(1);
                trail = trail.inside(Layer::Derived);
            }
            let next = match (step.kind(), step.step_key()) {
                (Kind::Splat | Kind::LegacySplat, _) => {
                    splats += 1;
                    match trail.layers.last() {
                        Some(Layer::Sequence | Layer::Derived) => self.enter(last.at(step), trail, Step::Element),
                        None if self.goal == Goal::Everything => {
                            self.record(last.at(step), &trail, Effect::Splatted);
                            // A value that is no list is put in one.
                            self.enter(last.at(step), Trail { is_blurred: true, ..trail }, Step::Position)
                        }
                        _ => Some(trail),
                    }
                }
                (_, Some(key)) => self.enter(last.at(key), trail, Step::Field(key.name())),
                (Kind::Index, _) => self.enter(last.at(step), trail, step_by(step.value())),
                _ => self.enter(last.at(step), trail, Step::Position),
            };
            let Some(next) = next else { return };
            trail = next;
        }
        self.follow(last.at(last.node.parent()), (0..splats).fold(trail, |trail, _| trail.inside(Layer::Derived)));
    }

    /// Takes a step. `None` if it leads away from the followed value, or to the end of the search.
    pub(super) fn enter(&mut self, site: Site<'a>, mut trail: Trail<'a>, step: Step<'a>) -> Option<Trail<'a>> {
        match (trail.layers.pop(), step) {
            (Some(Layer::Field(ANY_NAME)), Step::Field(read)) => {
                self.found.names.insert(read.to_owned());
                None
            }
            (Some(Layer::Field(name)), Step::Field(read)) => (name == read).then_some(trail),
            (Some(Layer::State), Step::Field("outputs" | "values" | "nonsensitive_values")) => Some(trail),
            (Some(Layer::State), Step::Field(read)) if is_state_argument(read) => None,
            // 0.11 needed neither `.outputs`, nor an index on a counted resource.
            (Some(Layer::State | Layer::Sequence), Step::Field(read)) if read.parse::<usize>().is_err() => {
                self.enter(site, trail, step)
            }
            (Some(Layer::State), Step::Position) => Some(trail.inside(Layer::State)),
            (Some(_), _) => Some(trail),
            (None, _) => {
                self.record(site, &trail, Effect::Entered(step));
                trail.path.push(step);
                (self.goal == Goal::Everything).then_some(trail)
            }
        }
    }

    /// A loop over the value. `elements` are the nodes after which the loop's element is read.
    pub(super) fn iterate(&mut self, site: Site<'a>, trail: Trail<'a>, reads_keys: bool, elements: Vec<Node<'a>>) {
        if reads_keys && trail.is_exposed() {
            self.record(site, &trail, Effect::KeysRead);
        }
        if let Some(trail) = self.enter(site, trail, Step::Element) {
            elements.into_iter().for_each(|element| self.after_step(site.at(element), trail.clone()));
        }
    }

    /// The whole expression is converted to `ty`. Records what that means for the followed part.
    pub(super) fn convert(&mut self, site: Site<'a>, trail: Trail<'a>, ty: &Ty) {
        let part = trail.layers.iter().try_rfold(ty, |ty, layer| match layer {
            Layer::Field(name) => self.field_of(ty, name),
            _ => ty.element(),
        });
        match part {
            Some(part) if !part.has_any() => {
                self.record(site, &Trail { layers: Vec::new(), ..trail }, Effect::Converted(part.clone()))
            }
            // An object type drops the fields that it does not name.
            None if matches!((ty, trail.layers.last()), (Ty::Object(_), Some(Layer::Field(name))) if ty.field(name).is_none()) =>
                {}
            _ => self.record(site, &trail, Effect::Opaque("passed to an argument that takes any type")),
        }
    }

    fn argument(&mut self, site: Site<'a>, mut trail: Trail<'a>) {
        let (call, name) = (site.node.parent(), site.node.parent().name());
        // Past the first few arguments only `map` and the formats tell positions apart.
        let counted = if matches!(name, "map" | "format" | "formatlist") { usize::MAX } else { 4 };
        let position = call.arguments().take(counted).take_while(|&argument| argument != site.node).count();
        let nth = |position| call.arguments().nth(position).map(|argument| site.at(argument));
        let others = || call.arguments().filter(|&other| other != site.node).map(|other| site.at(other)).collect();
        let result = site.at(call);
        // These fail on the wrong kind of collection, which makes them evidence of the right one.
        let function = signature(name);
        let step = function.has(Facts::TAKES_MAPS).then_some(Step::Key);
        let step = step.or(function.has(Facts::TAKES_LISTS).then_some(Step::Position));
        let param = function.param(position);
        if let Some(step) =
            step.filter(|_| trail.is_exposed() && self.goal == Goal::Everything && param != Param::Whole)
        {
            self.record(site, &trail, Effect::Entered(step));
        }
        match param {
            Param::Text if name == "lookup" => self.record(site, &trail, Effect::Printed),
            Param::Text => self.convert(site, trail, &Ty::String),
            Param::Texts => self.convert(site, trail, &Ty::list(Ty::String)),
            Param::Whole | Param::Fraction => self.convert(site, trail, &Ty::Number),
            Param::Truth => self.convert(site, trail, &Ty::Bool),
            Param::Sized | Param::Keys if !trail.is_exposed() => {}
            Param::Attempted => {}
            Param::Sized => self.record(site, &trail, Effect::Measured),
            Param::Keys => {
                self.record(site, &trail, Effect::KeysRead);
                if self.goal == Goal::Everything {
                    trail.path.push(Step::Keys);
                    self.follow(result, trail);
                }
            }
            Param::Compared => self.record(site, &trail, Effect::Compared(nth(0))),
            Param::Searched => {
                if let Some(trail) = self.enter(site, trail, Step::Position) {
                    self.record(site, &trail, Effect::Compared(nth(1).filter(|_| name != "matchkeys")));
                }
            }
            Param::Encoded => self.record(site, &trail, Effect::Encoded),
            Param::Formatted => match verbs_of(call).and_then(|verbs| verbs.get(position - 1).copied()) {
                Some('s' | 'q' | 'v' | 'd') if name == "formatlist" => {
                    self.record(site, &Trail { is_blurred: true, ..trail }, Effect::Printed)
                }
                Some('s' | 'q') => self.record(site, &trail, Effect::Printed),
                Some('d' | 'f' | 'e' | 'g' | 'x' | 'X' | 'o' | 'b') => self.convert(site, trail, &Ty::Number),
                Some('t') => self.convert(site, trail, &Ty::Bool),
                _ => self.record(site, &trail, Effect::Encoded),
            },
            Param::Kept => self.follow(result, trail),
            Param::Unified | Param::Levelled => {
                let others = if param == Param::Unified && name != "lookup" { others() } else { Vec::new() };
                self.record(site, &trail, Effect::Unified(others));
                self.follow(result, trail);
            }
            Param::Picked => {
                let key = nth(1).filter(|_| name == "lookup").map(|key| key.at(key.node.peel()));
                let decides_kind = matches!(trail.layers.last(), None | Some(Layer::Derived));
                if let Some(default) = nth(2).filter(|_| decides_kind && self.goal == Goal::Everything) {
                    self.record(site, &trail, Effect::Defaulted(default));
                }
                let picked = match key {
                    Some(key) if key.node.kind() == Kind::String => {
                        self.enter(key, trail, Step::Field(key.node.name()))
                    }
                    Some(_) => self.enter(site, trail, Step::Key),
                    None => self.enter(site, trail, Step::Position),
                };
                picked.into_iter().for_each(|trail| self.follow(result, trail));
            }
            Param::Recast => {
                let (step, layer) =
                    if name == "values" { (Step::Key, Layer::Derived) } else { (Step::Position, Layer::Mapping) };
                let layer = if trail.is_exposed() { Layer::Derived } else { layer };
                self.enter(site, trail, step).into_iter().for_each(|trail| self.follow(result, trail.inside(layer)));
            }
            Param::Flattened => {
                while trail.layers.pop_if(|layer| matches!(layer, Layer::Sequence | Layer::Derived)).is_some() {}
                trail.is_blurred |= trail.is_exposed();
                self.follow(result, trail.inside(Layer::Sequence));
            }
            Param::Variables => self.render(result, trail),
            Param::Opaque if name == "list" => self.follow(result, trail.inside(Layer::Sequence)),
            Param::Opaque if name == "map" && position % 2 == 0 => self.record(site, &trail, Effect::Printed),
            Param::Opaque if name == "map" => {
                self.follow(result, trail.inside(nth(position - 1).map_or(Layer::Mapping, |key| layer_under(key.node))))
            }
            Param::Opaque => self.record(site, &trail, Effect::Opaque("passed to a function")),
        }
    }

    /// The value is, or is in, the variables of a call of `templatefile`.
    fn render(&mut self, call: Site<'a>, trail: Trail<'a>) {
        let Some(template) = self.index.template(call) else {
            return self.record(call, &trail, Effect::Opaque("passed to a template that cannot be read"));
        };
        for (name, _) in targets_in(template).filter(|(_, target)| matches!(target, Target::TemplateVariable)) {
            if let Some(trail) = self.enter(call.at(name), trail.clone(), Step::Field(name.text())) {
                self.after_step(call.at(name), trail);
            }
        }
    }
}

fn layer_under(key: Node<'_>) -> Layer<'_> {
    let key = key.peel();
    if matches!(key.kind(), Kind::Word | Kind::String) { Layer::Field(key.name()) } else { Layer::Mapping }
}

/// The step that `[key]` takes, as far as the key's own syntax shows.
fn step_by(key: Node<'_>) -> Step<'static> {
    let key = key.peel();
    match key.kind() {
        Kind::Number | Kind::Binary(_) => Step::Position,
        Kind::Template => Step::Key,
        _ if key.text() == "count.index" => Step::Position,
        _ => Step::Element,
    }
}

/// The names inside a loop that refer to its variable `word`.
fn bound_by<'a>(each: Node<'a>, word: Node<'a>) -> Vec<Node<'a>> {
    let names = each.descendants().filter(|node| node.kind() == Kind::Name && node.text() == word.text());
    names.filter(|&name| matches!(Target::of(name), Target::Loop(binder) if binder == word)).collect()
}
