//! Picks a variable's type: values propose one, and uses fill in what the values leave open.

use std::cell::OnceCell;

use super::{Variable, demand, guess, veto};
use crate::analysis::{Assignment, Effect, Flow, Goal, Kinds, Origin, Step, Ty, Use, Value, Values};
use crate::rules::finding::Text;
use crate::syntax::{Node, Place};

type Evidence = Vec<(Text, Place)>;

pub enum Verdict {
    Proven { ty: Ty, evidence: Evidence, for_known_callers: bool },
    Open { reason: Text, evidence: Evidence },
}

/// Why no type is proposed.
enum Obstacle<'u, 'a> {
    /// The values at some depth are of different kinds.
    Mixed,
    /// No value and no use says what is at some depth.
    Undetermined,
    Conflict(&'u Use<'a>, &'u Use<'a>),
}

/// All that is known of one variable.
pub struct Inference<'v, 'i, 'a> {
    pub values: &'v Values<'i, 'a>,
    pub block: Node<'a>,
    sources: Vec<(Assignment<'a>, Value<'a>)>,
    /// The join of the sources.
    pub given: Value<'a>,
    uses: OnceCell<Vec<Use<'a>>>,
}

impl<'v, 'i, 'a> Inference<'v, 'i, 'a> {
    pub(super) fn new(values: &'v Values<'i, 'a>, variable: &Variable<'a>) -> Self {
        let (index, block) = (values.index, variable.blocks[0]);
        // Beside an unknown, the other kinds that a value may have are as often the analysis's own blur.
        let plain = |value: Value<'a>| if value.may_be(Kinds::UNKNOWN) { Value::unknown() } else { value };
        let sources: Vec<_> =
            index.shared_sources(block).map(|source| (source, plain(values.source(source)))).collect();
        let hidden = index.sharers(block).iter().map(|&module| {
            if index.is_broken(module) { Value::unknown() } else { values.hidden(module, variable.name) }
        });
        let given = sources.iter().map(|(_, value)| value.clone()).chain(hidden).collect();
        Self { values, block, sources, given, uses: OnceCell::new() }
    }

    pub fn uses(&self) -> &[Use<'a>] {
        self.uses.get_or_init(|| Flow::new(self.values.index, Goal::Everything).uses_of_variable(self.block))
    }

    /// Whether `-var` and `TF_VAR_`, which give a string, can reach the variable.
    pub fn is_in_root(&self) -> bool {
        self.values.index.sharers(self.block).iter().any(|&module| self.values.index.is_root(module))
    }

    pub fn verdict(&self) -> Verdict {
        let telling = self.sources.iter().filter(|(_, value)| !value.is_void() && !value.may_be(Kinds::UNKNOWN));
        // Among mixed values the string decides, and a var file or a caller says more than a default.
        let source = telling
            .min_by_key(|(source, value)| {
                (!value.may_be(Kinds::STRING), source.origin == Origin::Default, self.is_private(source))
            })
            .map(|(source, _)| ("".into(), source.entry.place()));
        let for_known_callers = || !self.is_in_root();
        if self.given.kinds == Kinds::STRING {
            return Verdict::Proven {
                ty: Ty::String,
                evidence: source.into_iter().collect(),
                for_known_callers: for_known_callers(),
            };
        }
        if self.values.index.sharers(self.block).iter().any(|&module| self.values.index.is_broken(module)) {
            return Verdict::Open { reason: "a file of its module cannot be read".into(), evidence: Vec::new() };
        }
        let cite = |found: &Use| (found.describe().into(), found.site.place());
        let (ty, witness) = match self.type_at(&self.given, 0) {
            Ok(typed) => typed,
            Err(Obstacle::Mixed) => return self.disagreement(),
            Err(Obstacle::Conflict(a, b)) => {
                return Verdict::Open {
                    reason: "its uses need different types".into(),
                    evidence: vec![cite(a), cite(b)],
                };
            }
            Err(Obstacle::Undetermined) => return self.lack_of_evidence(),
        };
        if self.is_narrowed_for_unseen_callers(&ty) {
            let reason = format!("the module is published, and none of its own values makes it `{ty}`").into();
            return Verdict::Open { reason, evidence: source.into_iter().chain(witness.map(cite)).collect() };
        }
        match veto::first(self, &ty) {
            None => Verdict::Proven {
                for_known_callers: witness.is_none() && for_known_callers(),
                evidence: source.into_iter().chain(witness.map(cite)).collect(),
                ty,
            },
            Some(found) => {
                let (cause, mut evidence) = match self.disagreement() {
                    Verdict::Open { evidence, .. } if evidence.len() == 2 => ("one of its values", evidence),
                    _ if self.given.exact_type().is_some_and(|ty| ty.is_primitive())
                        && !self.given.may_be(Kinds::NULL) =>
                    {
                        ("a string from `-var`", Vec::new())
                    }
                    _ => ("its value", source.into_iter().collect()),
                };
                evidence.push(cite(found));
                Verdict::Open { reason: format!("`{ty}` could convert {cause}, and a use can tell").into(), evidence }
            }
        }
    }

    /// A published module's examples show one way to call it, and a use shows only that an element
    /// converts. Neither is enough to narrow its collections from strings for its real callers.
    pub fn is_narrowed_for_unseen_callers(&self, ty: &Ty) -> bool {
        let (index, workspace) = (self.values.index, self.values.index.workspace);
        let examples = workspace.file(self.block.file()).dir().join("examples");
        let mut calls = index.sharers(self.block).iter().flat_map(|&module| index.calls.to(module));
        let mut telling = self.sources.iter().filter(|(_, value)| value.element().may_be(Kinds::PRIMITIVE));
        let is_example = |node: Node| workspace.file(node.file()).path.starts_with(&examples);
        matches!(ty.element(), Some(Ty::Number | Ty::Bool))
            && calls.any(|call| is_example(call.block))
            && telling.all(|(source, _)| is_example(source.entry.node))
    }

    /// Whether a git-ignored file gives a value, whose keys must then stay out of any type.
    pub fn has_private_source(&self) -> bool {
        self.sources.iter().any(|(source, _)| self.is_private(source))
    }

    fn is_private(&self, source: &Assignment) -> bool {
        self.values.index.workspace.file(source.entry.node.file()).is_private
    }

    /// The type of the part `depth` steps inside the variable, and a use that calls for it.
    fn type_at(&self, value: &Value<'a>, depth: usize) -> Result<(Ty, Option<&Use<'a>>), Obstacle<'_, 'a>> {
        let known = value.kinds - Kinds::NULL - Kinds::UNKNOWN;
        let demanded = demand::at(self.uses(), depth).map_err(|(a, b)| Obstacle::Conflict(a, b));
        let is_open = known.is_empty() || value.may_be(Kinds::UNKNOWN);
        let around = |collection: fn(Box<Ty>) -> Ty| {
            let (element, witness) = self.type_at(&value.element(), depth + 1)?;
            Ok((collection(Box::new(element)), witness))
        };
        let witness_of = |ty: &Ty| {
            demanded
                .as_ref()
                .ok()
                .and_then(Option::as_ref)
                .filter(|demand| demand.ty == *ty)
                .map(|demand| demand.witness)
        };
        let ty = match known {
            _ if is_open => {
                let demand = demanded?.ok_or(Obstacle::Undetermined)?;
                return match demand.ty {
                    Ty::List(_) if (Kinds::TUPLE | Kinds::LIST).contains(known) => around(Ty::List),
                    Ty::Map(_) if Kinds::MAPPING.contains(known) => around(Ty::Map),
                    Ty::List(_) | Ty::Map(_) => Err(Obstacle::Mixed),
                    _ if known.intersects(Kinds::COLLECTION) => Err(Obstacle::Mixed),
                    // A template takes any primitive, so the known values say which one is meant.
                    Ty::String if known == Kinds::NUMBER || known == Kinds::BOOL => Err(Obstacle::Undetermined),
                    // A string that a use converts is still a string.
                    _ if known.contains(Kinds::STRING) => Ok((Ty::String, Some(demand.witness))),
                    ty => Ok((ty, Some(demand.witness))),
                };
            }
            // With no numeric use, `-var x=007` or `-var x=1.10` may be text that `number` would respell.
            Kinds::NUMBER
                if depth == 0
                    && self.is_in_root()
                    && witness_of(&Ty::String).is_some()
                    && guess::from_words(self.block) != Some(Ty::Number) =>
            {
                Ty::String
            }
            Kinds::NUMBER => Ty::Number,
            Kinds::BOOL => Ty::Bool,
            Kinds::STRING => Ty::String,
            _ if Kinds::PRIMITIVE.contains(known) && depth == 0 => Ty::String,
            Kinds::SET => return around(Ty::Set),
            _ if (Kinds::TUPLE | Kinds::LIST).contains(known) => return around(Ty::List),
            _ if Kinds::MAPPING.contains(known) => return around(Ty::Map),
            _ => return Err(Obstacle::Mixed),
        };
        let witness = witness_of(&ty);
        Ok((ty, witness))
    }

    /// Names two sources of different kinds, or else the one whose own elements differ.
    fn disagreement(&self) -> Verdict {
        let mut described = self
            .sources
            .iter()
            .filter(|(_, value)| !value.is_void())
            .map(|(source, value)| (value.describe(), source.entry.place()));
        let first = described.next();
        let other = first.as_ref().and_then(|(first, _)| described.find(|(other, _)| other != first));
        let reason = if other.is_some() { "its values differ in type" } else { "its elements differ in type" };
        Verdict::Open {
            reason: reason.into(),
            evidence: first.into_iter().chain(other).map(|(what, place)| (what.into(), place)).collect(),
        }
    }

    fn lack_of_evidence(&self) -> Verdict {
        let is_unknown = |value: &Value| value.holds(&|part| part.may_be(Kinds::UNKNOWN));
        let field = self.uses().iter().find(|found| matches!(found.effect, Effect::Entered(Step::Field(_))));
        let (reason, evidence) =
            match (field, self.sources.iter().find(|(_, value)| is_unknown(value)), self.sources.first()) {
                (Some(found), ..) => (
                    "it is an object, and an object type drops the keys that it does not name",
                    Some(("read by name", found.site.place())),
                ),
                (_, Some((source, _)), _) => {
                    ("no use forces a type, and one of its values has no known type", Some(("", source.entry.place())))
                }
                _ if self.given.may_be(Kinds::UNKNOWN) => {
                    ("no use forces a type, and computed inputs or an unreadable file may set it", None)
                }
                (.., Some((source, _))) => {
                    ("no use forces a type, and its only values are null or empty", Some(("", source.entry.place())))
                }
                _ => ("nothing sets it, and no use forces a type", None),
            };
        Verdict::Open {
            reason: reason.into(),
            evidence: evidence.into_iter().map(|(what, place)| (what.into(), place)).collect(),
        }
    }
}
