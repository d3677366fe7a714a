//! One run: takes each round of proposals through suppression, review and staging.

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagnostic::{Reported, Sources};
use super::review::{Answer, Question, Reviewer};
use super::{Error, Plan, Project, staging, suppression};
use crate::rules::{Finding, Fix, Proposal, Rule, Severity};
use crate::syntax::{FileId, Place};

pub struct Session<'r> {
    pub project: Project,
    pub reviewer: &'r dyn Reviewer,
    /// By module: whether its dialect is unsettled, so that no rule may touch it.
    pub held: Vec<bool>,
    /// With places in the text that was read.
    records: Vec<Reported>,
    /// What the user has said of the rest of a rule.
    verdicts: FxHashMap<&'static str, bool>,
    declined: FxHashSet<(&'static str, Place)>,
    has_quit: bool,
}

impl<'r> Session<'r> {
    pub fn run(
        project: Project,
        reviewer: &'r dyn Reviewer,
        stages: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Plan, Error> {
        let (records, verdicts, declined) = Default::default();
        let held = vec![false; project.workspace.modules().len()];
        let mut session = Self { project, reviewer, held, records, verdicts, declined, has_quit: false };
        // The files of a write that was cut short are part old and part new, and no guide to anything.
        let unfinished = session.project.workspace.journal_folders().next().map(ToOwned::to_owned);
        if unfinished.is_none() {
            stages(&mut session)?;
        }
        Ok(Plan::new(session.project.workspace, session.records, unfinished))
    }

    pub fn report(&mut self, finding: Finding) {
        self.records.push(Reported::new(&self.project.workspace, finding, &Fix::default()));
    }

    pub fn has_error_in(&self, file: FileId) -> bool {
        self.records
            .iter()
            .any(|Reported { finding, .. }| finding.severity == Severity::Error && finding.place.file == file)
    }

    /// Drops the notes of `rule` about `files`, which are about to be worked out again.
    pub fn retract_notes(&mut self, rule: &Rule, files: &FxHashSet<FileId>) {
        self.records.retain(|Reported { finding, .. }| {
            finding.rule != rule || finding.severity != Severity::Note || !files.contains(&finding.place.file)
        });
    }

    /// Reports findings, and stages the fixes that are accepted. Returns the files that those are in.
    ///
    /// A guess is offered only if `takes_guess` says so; else it is reported as the note that it is.
    pub fn settle(
        &mut self,
        proposals: Vec<Proposal>,
        takes_guess: impl Fn(&Proposal) -> bool,
    ) -> Result<FxHashSet<FileId>, Error> {
        let mut offered = Vec::new();
        for mut proposal in suppression::apply(&self.project.workspace, proposals) {
            if proposal.fix.is_empty() || proposal.fix.is_suggested() && !takes_guess(&proposal) {
                self.records.push(Reported {
                    is_suggestion: proposal.fix.is_suggested(),
                    ..Reported::new(&self.project.workspace, proposal.finding, &Fix::default())
                });
            } else {
                staging::open_new_files(&mut self.project.workspace, &mut proposal.fix);
                offered.push(proposal);
            }
        }
        self.held.resize(self.project.workspace.modules().len(), false);
        let accepted = if self.reviewer.asks() { self.review(offered)? } else { offered };
        if accepted.is_empty() {
            return Ok(FxHashSet::default());
        }

        // Places must be traced back before the text under them changes.
        let workspace = &self.project.workspace;
        let record = |proposal: &Proposal| {
            let remarks =
                proposal.remarks.iter().map(|remark| Reported::new(workspace, remark.clone(), &Fix::default()));
            [Reported::new(workspace, proposal.outcome(), &proposal.fix)].into_iter().chain(remarks).collect::<Vec<_>>()
        };
        let records: Vec<Vec<Reported>> = accepted.iter().map(record).collect();
        let defects = staging::stage(&mut self.project, &accepted);
        let mut files = FxHashSet::default();
        for ((proposal, mut records), defect) in accepted.iter().zip(records).zip(defects) {
            match defect {
                None => files.extend(proposal.fix.files()),
                Some(defect) => {
                    self.declined.insert((proposal.finding.rule.name, records[0].finding.place));
                    records.truncate(1);
                    records[0].give_up(&defect);
                }
            }
            self.records.append(&mut records);
        }
        Ok(files)
    }

    fn review(&mut self, mut proposals: Vec<Proposal>) -> Result<Vec<Proposal>, Error> {
        let workspace = &self.project.workspace;
        let key = |proposal: &Proposal| {
            let Place { file, span } = proposal.finding.place;
            (proposal.finding.rule.name, Place { file, span: workspace.file(file).to_original(span) })
        };
        proposals.retain(|proposal| !self.declined.contains(&key(proposal)));
        proposals.sort_by_key(|proposal| proposal.finding.rule.position());
        // Small changes are asked about by file and rule, and all others one by one.
        let belong_together = |a: &Proposal, b: &Proposal| {
            let (a, b) = (&a.finding, &b.finding);
            a.rule.is_minor && a.rule_name() == b.rule_name() && a.place.file == b.place.file
        };
        let total = proposals.chunk_by(belong_together).count();
        let sources = Sources::new(workspace);
        let mut accepted = Vec::new();
        for (number, batch) in proposals.chunk_by(belong_together).enumerate() {
            let (first, rule) = (&batch[0], batch[0].finding.rule.name);
            let standing = self.verdicts.get(rule).copied().filter(|&yes| {
                !(yes && first.fix.is_suggested() && !self.project.guess) || self.verdicts.contains_key(GUESSES)
            });
            let answer = match standing {
                _ if self.has_quit => Answer::No,
                Some(true) => Answer::Yes,
                Some(false) => Answer::No,
                None => {
                    let findings =
                        batch.iter().flat_map(|proposal| [&proposal.finding].into_iter().chain(&proposal.remarks));
                    let records: Vec<Reported> =
                        findings.map(|finding| Reported::new(workspace, finding.clone(), &Fix::default())).collect();
                    self.reviewer.review(&Question {
                        diagnostics: records.iter().map(|record| sources.diagnostic(record)).collect(),
                        previews: staging::preview(workspace, batch),
                        is_guess: first.fix.is_suggested(),
                        offers_choice: first.retype.is_some(),
                        progress: (number + 1, total),
                    })
                }
            };
            match answer {
                Answer::Abort => return Err(Error::Interrupted),
                Answer::Quit => self.has_quit = true,
                Answer::All | Answer::None => {
                    self.verdicts.insert(rule, answer == Answer::All);
                    self.verdicts.extend(first.fix.is_suggested().then_some((GUESSES, true)));
                }
                _ => {}
            }
            match answer {
                Answer::Yes | Answer::All => accepted.extend_from_slice(batch),
                Answer::Type(ty) => accepted.extend(first.retype.as_ref().map(|retype| retype(workspace, &ty))),
                _ => self.declined.extend(batch.iter().map(key)),
            }
        }
        Ok(accepted)
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }
}

/// Accepting the rest of a rule takes in its guesses only if that was said of a guess.
const GUESSES: &str = "guesses";
