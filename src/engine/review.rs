//! How the engine asks whether to make a change.

use super::{Diagnostic, Preview};

/// One or more changes that are accepted or declined together.
pub struct Question<'a> {
    pub diagnostics: Vec<Diagnostic<'a>>,
    pub previews: Vec<Preview<'a>>,
    /// No evidence proves the change.
    pub is_guess: bool,
    /// The user may put another type in it.
    pub offers_choice: bool,
    /// Its position among the questions of this round, from 1, and their number.
    pub progress: (usize, usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    /// Yes, with this type in place of the proposed one.
    Type(String),
    /// Yes to this and to the rest of its rule.
    All,
    /// No to this and to the rest of its rule.
    None,
    /// No to everything else, but keep what has been accepted.
    Quit,
    /// Write nothing.
    Abort,
}

pub trait Reviewer: Sync {
    /// Whether to build questions at all. If not, all that is proven is accepted.
    fn asks(&self) -> bool {
        false
    }

    fn review(&self, _question: &Question) -> Answer {
        Answer::Yes
    }

    /// A step of `total` units of work begins.
    fn begin(&self, _step: &'static str, _total: usize) {}

    fn advance(&self) {}
}

pub struct AcceptAll;

impl Reviewer for AcceptAll {}
