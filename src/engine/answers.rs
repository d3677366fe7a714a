//! Puts proposals to the reviewer, and remembers what was said.

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagnostic::{Reported, Sources};
use super::review::{Answer, Question, Reviewer};
use super::{Error, Project, staging};
use crate::rules::{Finding, Fix, Proposal};
use crate::syntax::Place;
use crate::workspace::Workspace;

#[derive(Default)]
pub struct Answers {
    /// What the user has said of the rest of a rule.
    verdicts: FxHashMap<String, bool>,
    /// Accepting the rest of a rule takes in its suggestions only if that was said of a suggestion.
    takes_suggestions: bool,
    /// By rule, and by place in the text that was read, so that a later round does not ask again.
    declined: FxHashSet<(String, Place)>,
    pub has_quit: bool,
}

fn identity(workspace: &Workspace, finding: &Finding) -> (String, Place) {
    (finding.rule_name().to_owned(), super::diagnostic::original_place(workspace, finding.place))
}

impl Answers {
    /// Declines a finding whose place is in the text that was read.
    pub fn decline(&mut self, reported: &Reported) {
        self.declined.insert((reported.finding.rule_name().to_owned(), reported.finding.place));
    }

    pub fn is_declined(&self, workspace: &Workspace, finding: &Finding) -> bool {
        self.has_quit || !self.declined.is_empty() && self.declined.contains(&identity(workspace, finding))
    }

    /// The proposals that are accepted.
    pub fn review(
        &mut self,
        project: &Project,
        reviewer: &dyn Reviewer,
        mut proposals: Vec<Proposal>,
    ) -> Result<Vec<Proposal>, Error> {
        let workspace = &project.workspace;
        proposals.sort_by_cached_key(|proposal| proposal.finding.rule.position());
        let total = proposals.chunk_by(belong_together).count();
        let sources = Sources::new(workspace);
        let mut accepted = Vec::new();
        for (number, batch) in proposals.chunk_by(belong_together).enumerate() {
            let first = &batch[0];
            let answer = self
                .standing_answer(first, project.guess)
                .unwrap_or_else(|| ask(reviewer, workspace, &sources, batch, (number + 1, total)));
            match answer {
                Answer::Abort => return Err(Error::Interrupted),
                Answer::Quit => self.has_quit = true,
                Answer::All | Answer::None => {
                    self.verdicts.insert(first.finding.rule_name().to_owned(), answer == Answer::All);
                    self.takes_suggestions |= first.fix.is_suggested();
                }
                _ => {}
            }
            match answer {
                Answer::Yes | Answer::All => accepted.extend_from_slice(batch),
                Answer::Type(ty) => accepted.extend(first.retype.as_ref().map(|retype| retype(workspace, &ty))),
                _ => self.declined.extend(batch.iter().map(|proposal| identity(workspace, &proposal.finding))),
            }
        }
        Ok(accepted)
    }

    fn standing_answer(&self, proposal: &Proposal, is_guessing: bool) -> Option<Answer> {
        if self.has_quit || !*self.verdicts.get(proposal.finding.rule_name())? {
            return Some(Answer::No);
        }
        (!proposal.fix.is_suggested() || is_guessing || self.takes_suggestions).then_some(Answer::Yes)
    }
}

/// Small changes are asked about by file and rule, and all others one by one.
fn belong_together(a: &Proposal, b: &Proposal) -> bool {
    let (a, b) = (&a.finding, &b.finding);
    a.rule.is_minor && a.rule_name() == b.rule_name() && a.place.file == b.place.file
}

fn ask(
    reviewer: &dyn Reviewer,
    workspace: &Workspace,
    sources: &Sources,
    batch: &[Proposal],
    progress: (usize, usize),
) -> Answer {
    let findings = batch.iter().flat_map(|proposal| [&proposal.finding].into_iter().chain(&proposal.remarks));
    let reported: Vec<Reported> =
        findings.map(|finding| Reported::new(workspace, finding.clone(), &Fix::default())).collect();
    reviewer.review(&Question {
        diagnostics: reported.iter().map(|reported| sources.diagnostic(reported)).collect(),
        previews: staging::preview(workspace, batch),
        is_guess: batch[0].fix.is_suggested(),
        offers_choice: batch[0].retype.is_some(),
        progress,
    })
}
