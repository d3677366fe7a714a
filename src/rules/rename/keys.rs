//! Renames a key of an outputs object, wherever that object goes.

use super::change::Change;
use crate::analysis::{Effect, Kinds, Site, Step, Ty, Use, Value};
use crate::syntax::{Kind, Role};

const READ_BY_NAME: &str = "read the outputs that it needs by name, then run again";

/// One key of an object.
pub struct Key<'k, 'a> {
    pub from: &'k str,
    pub to: &'k str,
    /// Whether a value is certainly that object, and not another that may have the same key.
    pub is_the_object: &'k dyn Fn(&Value<'a>) -> bool,
}

impl<'a> Change<'_, '_, 'a> {
    /// Renames the reads of `key` among `uses`, and refuses each use that can see the keys.
    pub fn rename_key(&mut self, uses: &[Use<'a>], key: &Key<'_, 'a>) {
        for found in uses {
            let is_exposed = found.layers.is_empty();
            let (reason, help) = match &found.effect {
                Effect::Entered(Step::Field(name)) if *name == key.from => {
                    if self.reads_only(found.site, key) {
                        self.word(found.site, key.to);
                        continue;
                    }
                    (
                        "this reference may also be to another object",
                        "pick the output from each module first, as in `c ? module.a.id : module.b.id`, then run again",
                    )
                }
                Effect::Entered(Step::Field(name)) if *name == key.to => {
                    ("the new name is already read, and would start to find a value", "remove that reference first")
                }
                Effect::Entered(Step::Field(_))
                | Effect::NullChecked
                | Effect::Measured
                | Effect::Repeats
                | Effect::Splatted => continue,
                Effect::Converted(ty @ Ty::Object(_)) if is_exposed => match ty.field(key.from).or(ty.field(key.to)) {
                    Some(_) => (
                        "the whole module is passed to an object type that names it",
                        "pass an object with explicit keys, as in `{ id = x.id }`, then run again",
                    ),
                    None => continue,
                },
                Effect::Unified(others) => {
                    let has_key = |part: &Value<'a>| {
                        part.fields().is_some_and(|fields| fields.contains_key(key.from))
                            || part.outputs_of().is_some() && !(key.is_the_object)(part)
                    };
                    if !others.iter().any(|&other| self.values.of(other).holds(&has_key)) {
                        continue;
                    }
                    ("the whole module must have the same keys as another value", READ_BY_NAME)
                }
                Effect::Entered(_) | Effect::KeysRead => {
                    ("the module's outputs are listed or looked up by a computed name", READ_BY_NAME)
                }
                _ => {
                    self.refuse_if_pending(
                        format!("the whole module is {}", found.describe().trim_start_matches("it ")),
                        found.site.place(),
                        READ_BY_NAME,
                    );
                    continue;
                }
            };
            self.refuse_if_pending(reason, found.site.place(), help);
        }
    }

    /// Whether the word at `read` can only be a key of the renamed object.
    fn reads_only(&self, read: Site<'a>, key: &Key<'_, 'a>) -> bool {
        // 0.11 could read a counted data source as if it were a single one.
        let is_the_object = |value: Value<'a>| {
            (key.is_the_object)(&value) || value.is(Kinds::TUPLE) && (key.is_the_object)(&value.element())
        };
        if read.node.kind() == Kind::Name {
            return self.values.template_variables(read.node).all(is_the_object);
        }
        match read.node.ancestors().find(|node| matches!(node.role(), Role::Step | Role::Argument)) {
            Some(step) if step.role() == Role::Step => is_the_object(self.values.before_step(read.at(step))),
            lookup => lookup
                .and_then(|key| key.parent().arguments().next())
                .is_some_and(|object| is_the_object(self.values.of(read.at(object)))),
        }
    }
}

/// Whether any of `uses` could be affected by the loss of the key `name`.
pub fn first_read<'u, 'a>(uses: &'u [Use<'a>], name: &str) -> Option<&'u Use<'a>> {
    uses.iter().find(|found| matches!(found.effect, Effect::Entered(Step::Field(read)) if read == name))
}
