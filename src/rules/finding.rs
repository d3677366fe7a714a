//! What a rule says.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Applicability, Fix, LoadedRule, Rule};
use crate::syntax::{Edit, Place};
use crate::workspace::Workspace;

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
    /// The rule from a file that `rule` ran to find it.
    pub loaded: Option<Arc<LoadedRule>>,
    pub severity: Severity,
    pub place: Place,
    pub message: Text,
    /// The evidence: each a phrase, which may be empty, and its place.
    pub related: Vec<(Text, Place)>,
    /// The next step.
    pub help: Option<Text>,
    /// The limit within which a change is right, in a few words: "for the callers in this tree".
    pub caveat: Option<Box<Text>>,
    /// What it has in common with others that a long report may leave out. By default, its help.
    pub topic: Option<Box<Text>>,
    /// It says what is left to do after the whole run, so it comes last and is never left out.
    pub is_next_step: bool,
}

impl Finding {
    pub fn new(rule: &'static Rule, severity: Severity, place: Place, message: impl Into<Text>) -> Self {
        let (loaded, related, help, caveat, topic, is_next_step) = Default::default();
        Self { rule, loaded, severity, place, message: message.into(), related, help, caveat, topic, is_next_step }
    }

    /// The name by which reports and ignore comments know its rule.
    pub fn rule_name(&self) -> &str {
        self.loaded.as_ref().map_or(self.rule.name, |loaded| &loaded.name)
    }

    pub fn rule_summary(&self) -> &str {
        self.loaded.as_ref().map_or(self.rule.summary, |loaded| &loaded.summary)
    }

    pub fn under(self, loaded: &Arc<LoadedRule>) -> Self {
        Self { loaded: Some(loaded.clone()), ..self }
    }

    pub fn caveat(self, caveat: impl Into<Text>) -> Self {
        Self { caveat: Some(Box::new(caveat.into())), ..self }
    }

    pub fn topic(self, topic: impl Into<Text>) -> Self {
        Self { topic: Some(Box::new(topic.into())), ..self }
    }

    pub fn help(self, help: impl Into<Text>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn because(mut self, phrase: impl Into<Text>, place: Place) -> Self {
        self.related.push((phrase.into(), place));
        self
    }
}

/// Makes a proposal again, with a type that the user gives.
pub type Retype = Arc<dyn Fn(&Workspace, &str) -> Proposal + Send + Sync>;

/// A finding, and perhaps a fix.
#[derive(Clone)]
pub struct Proposal {
    pub finding: Finding,
    pub fix: Fix,
    /// Findings that hold only if the fix is made.
    pub remarks: Vec<Finding>,
    pub retype: Option<Retype>,
}

impl Proposal {
    /// `message` says what the fix does, in words that can follow "cannot".
    pub fn new(rule: &'static Rule, place: Place, message: impl Into<Text>, fix: impl Into<Fix>) -> Self {
        Self { fix: fix.into(), ..Finding::new(rule, Severity::Change, place, message).into() }
    }

    /// A change that stands alone, within the file of `place`.
    pub fn local(
        rule: &'static Rule,
        place: Place,
        message: impl Into<Text>,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Self {
        let fix: Fix = edits.into_iter().map(|edit| (place.file, edit)).collect();
        Self::new(rule, place, message, fix.splittable())
    }

    /// A fix that no evidence proves. It is reported as `note` if it is left, and as `once_made` if not.
    pub fn suggested(note: Finding, once_made: impl Into<Text>, fix: impl Into<Fix>) -> Self {
        let fix = Fix { applicability: Applicability::Suggested(once_made.into()), ..fix.into() };
        Self { fix: fix.splittable(), ..note.into() }
    }

    /// The finding to report once the fix is made.
    pub fn outcome(&self) -> Finding {
        let Finding { rule, loaded, place, .. } = &self.finding;
        match &self.fix.applicability {
            Applicability::Proved => self.finding.clone(),
            Applicability::Suggested(message) => {
                Finding { loaded: loaded.clone(), ..Finding::new(rule, Severity::Change, *place, message.clone()) }
            }
        }
    }
}

impl From<Finding> for Proposal {
    fn from(finding: Finding) -> Self {
        Self { finding, fix: Fix::default(), remarks: Vec::new(), retype: None }
    }
}
