//! One run: takes each round of proposals through suppression, review and staging.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::answers::Answers;
use super::diagnostic::Reported;
use super::relocation::{Impediment, Relocations};
use super::review::Reviewer;
use super::{Error, Plan, Project, overlap, staging, suppression};
use crate::rules::{FileOperation, Finding, Fix, Proposal, Rule, Severity};
use crate::syntax::FileId;

/// Each round makes at least the outermost of some nested fixes, and no code is nested this deep.
const MAX_ROUNDS: usize = 200;

pub struct Session<'r> {
    pub project: Project,
    pub reviewer: &'r dyn Reviewer,
    /// By module: whether its dialect is unsettled, so that no rule may touch it.
    pub held: Vec<bool>,
    records: Vec<Reported>,
    relocations: Relocations,
    /// What the operations of each fix on offer come to.
    offered_relocations: FxHashMap<Vec<FileOperation>, Relocations>,
    answers: Answers,
}

/// What came of one round of proposals.
#[derive(Default)]
pub struct Round {
    /// The files that accepted fixes are in.
    pub changed: FxHashSet<FileId>,
    /// The fixes that overlap others, and must be proposed again for the new text.
    pub waiting: Vec<Reported>,
}

impl<'r> Session<'r> {
    pub fn run(
        project: Project,
        reviewer: &'r dyn Reviewer,
        stages: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Plan, Error> {
        let (records, relocations, offered_relocations, answers) = Default::default();
        let held = vec![false; project.workspace.modules().len()];
        let mut session = Self { project, reviewer, held, records, relocations, offered_relocations, answers };
        // The files of a write that was cut short are part old and part new, and no guide to anything.
        let unfinished = session.project.workspace.journal_folders().next().map(ToOwned::to_owned);
        if unfinished.is_none() {
            stages(&mut session)?;
        }
        Ok(Plan::new(session.project.workspace, session.records, session.relocations, unfinished))
    }

    pub fn report(&mut self, finding: Finding) {
        self.records.push(Reported::new(&self.project.workspace, finding, &Fix::default()));
    }

    pub fn has_error_in(&self, file: FileId) -> bool {
        self.records
            .iter()
            .any(|Reported { finding, .. }| finding.severity == Severity::Error && finding.place.file == file)
    }

    pub fn is_moved(&self, file: FileId) -> bool {
        self.relocations.moves.iter().any(|moved| moved.from == self.project.workspace.file(file).path)
    }

    pub fn has_quit(&self) -> bool {
        self.answers.has_quit
    }

    /// Drops the notes of `rule` about `files`, which are about to be worked out again.
    pub fn retract_notes(&mut self, rule: &Rule, files: &FxHashSet<FileId>) {
        self.records.retain(|Reported { finding, .. }| {
            finding.rule != rule || finding.severity != Severity::Note || !files.contains(&finding.place.file)
        });
    }

    /// Runs rounds until no fix is left. `propose` is given the files that are worth another look,
    /// or `None` the first time. It must not propose again what has been made.
    pub fn settle_in_rounds(
        &mut self,
        propose: impl Fn(&Self, Option<&FxHashSet<FileId>>) -> Vec<Proposal>,
    ) -> Result<(), Error> {
        let mut round = self.round(propose(self, None), |_| false)?;
        for _ in 0..MAX_ROUNDS {
            let mut files = std::mem::take(&mut round.changed);
            files.extend(round.waiting.iter().map(|waiting| waiting.finding.place.file));
            if files.is_empty() {
                break;
            }
            round = self.round(propose(self, Some(&files)), |_| false)?;
        }
        self.report_waiting(round.waiting);
        Ok(())
    }

    /// Runs a single round, after which a fix that overlaps another is an error. Returns the files that changed.
    pub fn settle(
        &mut self,
        proposals: Vec<Proposal>,
        takes_guess: impl Fn(&Proposal) -> bool,
    ) -> Result<FxHashSet<FileId>, Error> {
        let round = self.round(proposals, takes_guess)?;
        self.report_waiting(round.waiting);
        Ok(round.changed)
    }

    /// Reports findings, and stages the fixes that are accepted. Of two that overlap, the first is offered.
    ///
    /// A suggested fix is offered only if `takes_guess` says so; else it is reported as the note that it is.
    pub fn round(&mut self, proposals: Vec<Proposal>, takes_guess: impl Fn(&Proposal) -> bool) -> Result<Round, Error> {
        let mut candidates = Vec::new();
        for proposal in suppression::apply(&self.project.workspace, proposals) {
            let workspace = &self.project.workspace;
            let is_suggestion = proposal.fix.is_suggested();
            if proposal.fix.is_empty() || is_suggestion && !takes_guess(&proposal) {
                let reported = Reported::new(workspace, proposal.finding, &Fix::default());
                self.records.push(Reported { is_suggestion, ..reported });
            } else if !self.answers.is_declined(workspace, &proposal.finding) {
                candidates.extend(self.prepare(proposal));
            }
        }

        let (mut offered, mut waiting) = (Vec::new(), Vec::new());
        let waits = overlap::must_wait(&candidates);
        for (proposal, waits) in candidates.into_iter().zip(waits) {
            match waits {
                true => waiting.push(Reported::new(&self.project.workspace, proposal.finding, &Fix::default())),
                false => offered.push(proposal),
            }
        }
        if self.reviewer.asks() {
            offered = self.answers.review(&self.project, self.reviewer, offered)?;
        }
        Ok(Round { changed: self.stage(&offered), waiting })
    }

    /// Readies a fix's operations on files, or reports why they cannot be made.
    fn prepare(&mut self, mut proposal: Proposal) -> Option<Proposal> {
        if proposal.fix.operations.is_empty() {
            return Some(proposal);
        }
        let workspace = &mut self.project.workspace;
        let operations = &proposal.fix.operations;
        match Relocations::of(workspace, operations).and_then(|found| found.after(&self.relocations, operations)) {
            Ok(found) => drop(self.offered_relocations.insert(operations.clone(), found)),
            Err(Impediment { path, reason }) => {
                let Finding { rule, loaded, place, message, .. } = proposal.finding;
                let message = format!("cannot {message}: {} {reason}", workspace.relative(&path));
                let refusal = Finding::new(rule, Severity::Error, place, message).help(reason.next_step());
                self.report(Finding { loaded, ..refusal });
                return None;
            }
        }
        staging::express_as_edits(workspace, &mut proposal.fix);
        self.held.resize(workspace.modules().len(), false);
        Some(proposal)
    }

    fn stage(&mut self, accepted: &[Proposal]) -> FxHashSet<FileId> {
        // Places must be traced back before the text under them changes.
        let workspace = &self.project.workspace;
        let record = |proposal: &Proposal| {
            let remarks =
                proposal.remarks.iter().map(|remark| Reported::new(workspace, remark.clone(), &Fix::default()));
            [Reported::new(workspace, proposal.outcome(), &proposal.fix)].into_iter().chain(remarks).collect()
        };
        let records: Vec<Vec<Reported>> = accepted.par_iter().map(record).collect();
        let defects = staging::stage(&mut self.project, accepted);
        let mut files = FxHashSet::default();
        for ((proposal, mut records), defect) in accepted.iter().zip(records).zip(defects) {
            if let Some(defect) = defect {
                self.answers.decline(&records[0]);
                records.truncate(1);
                records[0].give_up(&defect);
            } else {
                files.extend(proposal.fix.files());
                if let Some(relocations) = self.offered_relocations.remove(&proposal.fix.operations) {
                    records[0].relocated = relocations.paths().map(ToOwned::to_owned).collect();
                    self.relocations.extend(relocations);
                }
            }
            self.records.append(&mut records);
        }
        files
    }

    fn report_waiting(&mut self, waiting: Vec<Reported>) {
        for mut reported in waiting {
            let finding = &mut reported.finding;
            finding.message = format!("a change was skipped, because it overlaps another: {}", finding.message).into();
            (finding.severity, finding.caveat, finding.topic) = (Severity::Error, None, None);
            finding.help = Some("write the other changes, then run again".into());
            self.records.push(reported);
        }
    }
}
