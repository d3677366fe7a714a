//! What a rule says, and what it offers to do.

use std::borrow::Cow;

use super::Rule;
use crate::syntax::{Edit, FileId, Place};

/// What a finding asks of the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Something needs a person.
    Error,
    /// tfmigrate makes this change.
    Change,
    /// For information: it does not affect the exit status.
    Note,
}

pub type Text = Cow<'static, str>;

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub place: Place,
    pub message: Text,
    /// The evidence: each a phrase, which may be empty, and its place.
    pub related: Vec<(Text, Place)>,
    /// The next step.
    pub help: Option<Text>,
}

impl Finding {
    pub fn new(rule: &'static Rule, severity: Severity, place: Place, message: impl Into<Text>) -> Self {
        Self { rule, severity, place, message: message.into(), related: Vec::new(), help: None }
    }

    pub fn help(self, help: impl Into<Text>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn because(mut self, phrase: impl Into<Text>, place: Place) -> Self {
        self.related.push((phrase.into(), place));
        self
    }
}

/// Edits over one or more files, made whole or not at all.
pub type Fix = Vec<(FileId, Edit)>;

#[derive(Clone, Debug)]
pub struct Proposal {
    pub finding: Finding,
    pub fix: Fix,
    /// Findings that hold only if the fix is made.
    pub remarks: Vec<Finding>,
    /// No evidence proves the fix: it is made only on request.
    pub is_guess: bool,
    /// The same fix with a hole for a type of the user's choice.
    pub template: Option<Fix>,
}

impl Proposal {
    pub fn new(rule: &'static Rule, place: Place, message: impl Into<Text>, fix: Fix) -> Self {
        Self { fix, ..Finding::new(rule, Severity::Change, place, message).into() }
    }

    /// A change within the file of `place`.
    pub fn local(
        rule: &'static Rule,
        place: Place,
        message: impl Into<Text>,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Self {
        Self::new(rule, place, message, edits.into_iter().map(|edit| (place.file, edit)).collect())
    }
}

impl From<Finding> for Proposal {
    fn from(finding: Finding) -> Self {
        Self { finding, fix: Vec::new(), remarks: Vec::new(), is_guess: false, template: None }
    }
}
