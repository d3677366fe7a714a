//! Runs the `types` rules until a type that was added proves no further one.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::analysis::{self, Scripts};
use crate::engine::session::Session;
use crate::engine::{Error, Project};
use crate::rules::{Proposal, Rule, Severity, types};
use crate::syntax::FileId;
use crate::workspace::ModuleId;

impl Session<'_> {
    pub(super) fn types(&mut self) -> Result<(), Error> {
        let rules: Vec<&Rule> = types::RULES.into_iter().filter(|rule| self.project.rules.has(rule)).collect();
        if rules.is_empty() {
            return Ok(());
        }
        let workspace = &self.project.workspace;
        let mut families = self.project.index().calls.families(workspace);
        families.retain(|family| family.iter().any(|&module| workspace.is_selected(module)));
        let Project { workspace, knowledge, .. } = &mut self.project;
        analysis::read_templates(workspace, knowledge, &families.concat());
        Scripts::read(workspace);
        families.iter_mut().for_each(|family| family.retain(|module| !self.held[module.index()]));
        rules.into_iter().try_for_each(|rule| self.run_to_fixed_point(rule, families.clone()))
    }

    fn run_to_fixed_point(&mut self, rule: &Rule, mut families: Vec<Vec<ModuleId>>) -> Result<(), Error> {
        let asks = self.reviewer.asks();
        // Proven types come first, since each may turn a guess into a proof.
        let mut takes_guesses = false;
        let mut guessable: Vec<Vec<ModuleId>> = Vec::new();
        while !families.is_empty() && !self.has_quit() {
            let index = self.project.index();
            self.reviewer.begin("types", families.len());
            let propose = |family: &Vec<ModuleId>| {
                let proposals = types::propose(rule, &index, family, asks);
                self.reviewer.advance();
                proposals
            };
            let proposals: Vec<Vec<Proposal>> = families.par_iter().map(propose).collect();
            let is_open: Vec<bool> = proposals
                .iter()
                .map(|found| found.iter().any(|proposal| proposal.finding.severity == Severity::Note))
                .collect();
            let has_guess: Vec<bool> =
                proposals.iter().map(|found| found.iter().any(|proposal| proposal.fix.is_suggested())).collect();
            drop(index);

            let workspace = &self.project.workspace;
            let files_of = |family: &[ModuleId]| {
                family
                    .iter()
                    .flat_map(|&module| &workspace.module(module).members)
                    .map(|member| member.file)
                    .collect::<Vec<FileId>>()
            };
            let files: Vec<Vec<FileId>> = families.iter().map(|family| files_of(family)).collect();
            self.retract_notes(rule, &files.iter().flatten().copied().collect::<FxHashSet<_>>());
            let changed = self.settle(proposals.into_iter().flatten().collect(), |_| takes_guesses)?;

            let mut next = Vec::new();
            for (at, family) in families.into_iter().enumerate() {
                if is_open[at] && files[at].iter().any(|file| changed.contains(file)) {
                    next.push(family);
                } else if has_guess[at] && !takes_guesses {
                    guessable.push(family);
                }
            }
            families = next;
            if families.is_empty() && (self.project.guess || asks) && !takes_guesses {
                (families, takes_guesses) = (std::mem::take(&mut guessable), true);
            }
        }
        Ok(())
    }
}
