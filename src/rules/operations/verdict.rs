//! What stands against a job, and what else there is to say of it.

use crate::rules::{Finding, Rule, Severity, Text};
use crate::syntax::Place;

const MAX_HELPS: usize = 4;

pub struct Verdict {
    pub rule: &'static Rule,
    reasons: Vec<(Text, Place)>,
    helps: Vec<Text>,
    /// The notes that hold if the job is done.
    pub remarks: Vec<Finding>,
    /// Each reason by itself, with its own next step.
    pub errors: Vec<Finding>,
}

impl Verdict {
    pub fn new(rule: &'static Rule) -> Self {
        Self { rule, reasons: Vec::new(), helps: Vec::new(), remarks: Vec::new(), errors: Vec::new() }
    }

    pub fn is_refusal(&self) -> bool {
        !self.reasons.is_empty()
    }

    pub fn has_reason_at(&self, place: Place) -> bool {
        self.reasons.iter().any(|(_, own)| *own == place)
    }

    pub fn refuse(&mut self, reason: impl Into<Text>, place: Place, help: impl Into<Text>) {
        self.add(self.finding(Severity::Error, place, reason).help(help));
    }

    fn advise(&mut self, help: Text) {
        if !help.is_empty() && !self.helps.contains(&help) && self.helps.len() < MAX_HELPS {
            self.helps.push(help);
        }
    }

    /// Takes over the reasons of an error, or keeps a note.
    pub fn add(&mut self, finding: Finding) {
        if finding.severity != Severity::Error {
            return self.remarks.push(finding);
        }
        self.errors.push(finding.clone());
        if finding.related.is_empty() {
            self.reasons.push((finding.message, finding.place));
        }
        self.reasons.extend(finding.related);
        self.advise(finding.help.unwrap_or_default());
    }

    pub fn finding(&self, severity: Severity, place: Place, message: impl Into<Text>) -> Finding {
        Finding::new(self.rule, severity, place, message)
    }

    pub fn into_error(mut self, place: Place, message: String) -> Finding {
        self.reasons.sort_by_key(|(_, place)| *place);
        self.reasons.dedup();
        let topic = self.reasons.first().map(|(reason, _)| reason.clone()).unwrap_or_default();
        let error =
            Finding { related: self.reasons, ..Finding::new(self.rule, Severity::Error, place, message) }.topic(topic);
        if self.helps.is_empty() { error } else { error.help(self.helps.join("\n")) }
    }
}
