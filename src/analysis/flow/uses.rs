//! What a flow finds.

use crate::analysis::{Site, Ty};
use crate::syntax::{Kind, Node, Role};

/// A collection that has been put around the followed value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer<'a> {
    Field(&'a str),
    Sequence,
    /// An object, under a computed key.
    Mapping,
    /// A list or tuple, whichever the followed value's own kind leads to, as after a splat.
    Derived,
    /// A remote-state data source, which has it as `outputs`.
    State,
}

/// A step into the followed value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step<'a> {
    Field(&'a str),
    /// An element of what must be a map.
    Key,
    /// An element of what must be a list.
    Position,
    /// An element of any kind of collection.
    Element,
    /// The list of its keys.
    Keys,
}

#[derive(Clone)]
pub enum Effect<'a> {
    /// It is converted to a type with no `any` in it, or the run fails.
    Converted(Ty),
    /// It is written into a string.
    Printed,
    /// The step is taken into it. With a constant key, the use's site is that key.
    Entered(Step<'a>),
    /// Its length is read.
    Measured,
    /// Its keys, or positions, are read.
    KeysRead,
    /// It makes the instances of a resource or module.
    Repeats,
    /// `[*]`, which treats null specially.
    Splatted,
    NullChecked,
    /// It is compared with another expression or, for `contains`, with that one's elements.
    Compared(Option<Site<'a>>),
    /// It is converted to a type that it shares with these, or with the other parts of itself.
    Unified(Vec<Site<'a>>),
    /// It is the map of a `lookup`, whose default is converted to the type of its elements.
    Defaulted(Site<'a>),
    Encoded,
    /// It is an output of a root module.
    Exported,
    /// It is kept in `terraform_data`, which sees its exact type.
    Stored,
    /// It is passed to an argument of a provider that no known schema describes.
    Undescribed,
    /// It goes where it cannot be followed, for the given reason.
    Opaque(&'static str),
}

#[derive(Clone)]
pub struct Use<'a> {
    pub site: Site<'a>,
    pub effect: Effect<'a>,
    pub layers: Vec<Layer<'a>>,
    /// The part of the followed value that the effect is on.
    pub path: Vec<Step<'a>>,
    pub(super) is_blurred: bool,
}

impl<'a> Use<'a> {
    /// Whether `path` may be a level off, as after `flatten`.
    pub fn is_blurred(&self) -> bool {
        self.is_blurred
    }

    /// Whether the run fails unless the value suits this use.
    pub fn is_binding(&self) -> bool {
        !self.is_blurred && !self.path.contains(&Step::Keys) && !self.is_attempted()
    }

    /// Whether `try` or `can` would catch its failure.
    pub fn is_attempted(&self) -> bool {
        let is_attempt = |node: Node| {
            let call = node.parent();
            node.role() == Role::Argument
                && (call.calls("try") && node.later_siblings().next().is_some()
                    || call.calls("can") && !self.is_in_validation())
        };
        // The value of a whole argument is used after the attempt, not in it.
        self.site.node.ancestors().skip(1).any(is_attempt)
    }

    pub fn is_in_validation(&self) -> bool {
        self.site.node.ancestors().any(|outer| outer.kind() == Kind::Block && outer.name() == "validation")
    }

    /// What this use takes the part `depth` steps inside the value to be: a collection that is
    /// entered by the given step, or else a primitive. `None` if it does not say.
    pub fn shape_at(&self, depth: usize) -> Option<Option<Step<'a>>> {
        if self.is_blurred || self.path.contains(&Step::Keys) {
            return None;
        }
        let Some(below) = depth.checked_sub(self.path.len()) else { return Some(Some(self.path[depth])) };
        match &self.effect {
            Effect::Entered(step) if below == 0 => Some(Some(*step)),
            Effect::Printed if below == 0 => Some(None),
            Effect::Converted(ty) => match (0..below).try_fold(ty, |ty, _| ty.element())? {
                Ty::List(_) | Ty::Set(_) | Ty::Tuple(_) => Some(Some(Step::Position)),
                Ty::Map(_) | Ty::Object(_) => Some(Some(Step::Key)),
                _ => Some(None),
            },
            _ => None,
        }
    }

    /// In words that a place can follow: "used as count".
    pub fn describe(&self) -> String {
        let (node, parent) = (self.site.node, self.site.node.parent());
        match &self.effect {
            Effect::Opaque(reason) => (*reason).to_owned(),
            Effect::Stored => "kept in `terraform_data`".to_owned(),
            Effect::Undescribed => "passed to an argument of a provider with no known schema".to_owned(),
            Effect::Printed => "used in a template".to_owned(),
            Effect::Exported => "exported as an output of a root module".to_owned(),
            Effect::Compared(_) => "compared".to_owned(),
            Effect::Splatted => "used with `[*]`".to_owned(),
            _ if node.role() == Role::Argument => format!("passed to `{}`", parent.name()),
            _ if node.role() == Role::Condition => "used as a condition".to_owned(),
            _ if node.role() == Role::Branch => "used in a conditional".to_owned(),
            _ if node.role() == Role::Collection => "looped over".to_owned(),
            _ if parent.kind() == Kind::Attribute => format!("used as {}", parent.name()),
            Effect::Converted(ty) => format!("used as a {ty}"),
            _ => "indexed".to_owned(),
        }
    }
}
