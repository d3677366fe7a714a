//! The changes that can be made to a module call, resource, data source, provider or backend.
//!
//! Each of those is an interface: arguments go in and attributes come out. So one vocabulary serves
//! `edit`, migration files and `bump`, and it knows nothing of any provider.
//!
//! A [`Selector`] finds [`Instance`]s. A [`Job`] pairs instances with [`Operation`]s, and [`plan`]
//! makes it one proposal. The reads of an instance are changed first, on the tree as it is. Then
//! the operations run one after another on a private copy of the block, so each sees the last one's result.

mod arguments;
mod blocks;
pub mod constant;
mod fate;
mod formula;
mod ignored;
mod inputs;
mod instance;
mod job;
mod members;
mod moves;
mod nulls;
mod pass;
mod path;
mod pin;
mod reads;
mod scratch;
mod selector;
mod shape;
mod verdict;
mod workbench;

pub use fate::{Fate, Reader};
pub use formula::{CAN, Content, Formula, fill};
pub use instance::{Instance, Published};
pub use job::{Job, Signature, Task, plan, plan_what_can_be_done};
pub use members::Member;
pub use path::ArgumentPath;
pub use pin::{Pin, Spelling};
pub use selector::{Condition, NamePattern, Selector, Subject, published_call};
pub use shape::{Handover, Reshaping, Split, TypeChange, transformed};

use super::Severity;

#[derive(Clone)]
pub struct Operation {
    /// The argument, block or attribute. Empty for the instance as a whole.
    pub path: ArgumentPath,
    pub when: Option<Formula>,
    pub action: Action,
}

#[derive(Clone)]
pub enum Action {
    /// Gives it another name or place, and perhaps a value made from the old one. Reads follow.
    Rename {
        to: ArgumentPath,
        value: Option<Formula>,
        read: Option<Formula>,
    },
    /// A value that is made from the old one is set only where there is one.
    Set(Formula),
    /// Sets it where it is not set.
    Default(Formula),
    /// What a release has stopped giving it by default. It is written out only on request.
    OldDefault(Formula),
    /// Stops passing it.
    Unset,
    /// It no longer exists. Where `when` does not hold, or it is read, `otherwise` is reported.
    Remove {
        otherwise: Option<String>,
    },
    /// Reports the instances that do not set it.
    Require {
        message: Option<String>,
    },
    Report(Report),
    /// Reports the instances that do not set it, in words of its own. No file can ask for this.
    ReportAbsence(Report),
    /// Adds the blocks that are not there yet.
    Add(Content),
    /// Turns an argument into one block for each element of `for_each`.
    ToBlocks {
        to: ArgumentPath,
        for_each: Option<Formula>,
        content: Option<Content>,
        read: Option<Formula>,
    },
    /// Turns blocks into an argument. `value` sees them as a list of objects.
    ToArgument {
        to: ArgumentPath,
        value: Option<Formula>,
        read: Option<Formula>,
    },
    /// Changes or reports the reads of an attribute or output, and leaves the arguments alone.
    Attribute {
        to: Option<ArgumentPath>,
        read: Option<Formula>,
        report: Option<Report>,
    },
}

/// What to tell the user. An error keeps the instance as it is.
#[derive(Clone)]
pub struct Report {
    pub severity: Severity,
    pub message: String,
}

impl Operation {
    pub fn new(path: ArgumentPath, action: Action) -> Self {
        Self { path, when: None, action }
    }

    /// Where it puts the argument, if that is elsewhere.
    pub fn destination(&self) -> Option<&ArgumentPath> {
        match &self.action {
            Action::Rename { to, .. } | Action::ToBlocks { to, .. } | Action::ToArgument { to, .. } => Some(to),
            _ => None,
        }
    }

    /// Whether it may set its argument where that is absent.
    pub fn gives_a_value(&self) -> bool {
        matches!(self.action, Action::Set(_) | Action::Default(_) | Action::OldDefault(_))
    }

    /// Whether the code shows that it has been made. If not, only a release's version can tell.
    pub fn shows_when_done(&self) -> bool {
        match &self.action {
            Action::Set(_) | Action::Default(_) | Action::OldDefault(_) | Action::Add(_) => false,
            Action::Attribute { to, read, .. } => read.is_none() || to.as_ref().is_some_and(|to| *to != self.path),
            Action::Rename { to, .. } => *to != self.path,
            Action::ToBlocks { to, read, .. } | Action::ToArgument { to, read, .. } => {
                read.is_none() || *to != self.path
            }
            Action::Unset
            | Action::Remove { .. }
            | Action::Require { .. }
            | Action::Report(_)
            | Action::ReportAbsence(_) => true,
        }
    }
}

/// Operations, and the instances that they are for.
#[derive(Clone)]
pub struct Recipe {
    pub selector: Selector,
    pub operations: Vec<Operation>,
    /// It comes from the command line, where a name that nothing has is more likely a slip than work done.
    pub is_typed: bool,
    /// What only a provider's release can ask for.
    pub reshaping: Reshaping,
}

impl Recipe {
    /// An argument that one operation writes, and that the same or an earlier one would take for more to do.
    pub fn argument_met_again(&self) -> Option<&ArgumentPath> {
        self.operations.iter().enumerate().find_map(|(position, operation)| {
            let to = operation.destination()?;
            let is_in = |outer: &ArgumentPath, inner: &ArgumentPath| inner.parts().starts_with(outer.parts());
            let mut earlier = self.operations[..position].iter().map(|earlier| &earlier.path);
            (is_in(&operation.path, to) || earlier.any(|path| is_in(path, to) || is_in(to, path))).then_some(to)
        })
    }
}
