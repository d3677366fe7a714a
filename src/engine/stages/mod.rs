//! The stages of a run, each on the text that was accepted before it.

mod bump;
mod edits;
mod legacy;
mod migrations;
mod providers;
mod remove;
mod renames;
mod respell;
mod restructure;
mod types;

pub use bump::ModuleBump;
pub use edits::{Recording, Tallied};
pub use providers::ProviderBump;
pub use remove::RemoveRequest;
pub use renames::{Names, RenameRequest};
pub use restructure::{ExtractRequest, ForEachRequest, MoveRequest};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Error;
use super::session::Session;
use crate::analysis::{Site, Values};
use crate::rules::syntax::{self, Check};
use crate::rules::{Finding, Proposal, Severity, UNREADABLE};
use crate::syntax::{FileId, Grammar};
use crate::workspace::{Fault, File, FileKind};

impl Session<'_> {
    pub fn all_rules(&mut self) -> Result<(), Error> {
        self.parse_selected();
        self.legacy()?;
        self.report_unreadable_files();
        self.syntax()?;
        self.migrations()?;
        self.saved_edits()?;
        self.types()
    }

    fn parse_selected(&self) {
        let workspace = &self.project.workspace;
        let is_code = |file: &&File| matches!(file.kind, FileKind::Config | FileKind::Values);
        let files: Vec<&File> = workspace
            .files()
            .iter()
            .filter(is_code)
            .filter(|file| file.is_selected || file.modules.iter().any(|&module| workspace.is_selected(module)))
            .collect();
        self.reviewer.begin("reading", files.len());
        files.par_iter().for_each(|file| {
            file.parse_now();
            self.reviewer.advance();
        });
    }

    fn report_unreadable_files(&mut self) {
        let workspace = &self.project.workspace;
        // A file that only 0.11 parses is not at fault if its upgrade was held back for another reason.
        let is_explained =
            |file: &File| self.has_error_in(file.id) || file.modules.iter().any(|module| self.held[module.index()]);
        let is_awaiting_upgrade = |file: &File| is_explained(file) && respell::parses_as_0_11(file);
        let unreadable = |file: &File| {
            let fault = file.fault().filter(|_| !file.mentions("tfmigrate-ignore-file"))?;
            if is_awaiting_upgrade(file) || matches!(fault, Fault::Json) && self.is_moved(file.id) {
                return None;
            }
            // A link to a var file that git ignores leads nowhere in a fresh clone.
            let severity = if file.kind == FileKind::Values && matches!(fault, Fault::BrokenLink) {
                Severity::Note
            } else {
                Severity::Error
            };
            let finding =
                Finding::new(&UNREADABLE, severity, fault.place_in(file.id), format!("this file is skipped: {fault}"));
            Some(finding.help(fault.next_step()))
        };
        let findings: Vec<Finding> =
            workspace.files().iter().filter(|file| file.is_selected).filter_map(unreadable).collect();
        findings.into_iter().for_each(|finding| self.report(finding));
    }

    fn syntax(&mut self) -> Result<(), Error> {
        let checks: Vec<&Check> =
            syntax::CHECKS.into_iter().filter(|check| self.project.rules.has(&check.rule)).collect();
        if checks.is_empty() {
            return Ok(());
        }
        self.settle_in_rounds(|session, files| session.respellings(&checks, files))
    }

    /// What `checks` propose for the selected files, or for `only` some of them.
    fn respellings(&self, checks: &[&Check], only: Option<&FxHashSet<FileId>>) -> Vec<Proposal> {
        let index = self.project.index();
        let is_open = |file: &&File| {
            file.is_selected
                && matches!(file.kind, FileKind::Config | FileKind::Values)
                && file.grammar == Grammar::Hcl
                && only.is_none_or(|only| only.contains(&file.id))
                && !file.modules.iter().any(|module| self.held[module.index()])
        };
        let files: Vec<&File> = index.workspace.files().iter().filter(is_open).collect();
        self.reviewer.begin("syntax", files.len());
        let propose = |file: &&File| {
            let file = index.workspace.file(file.id);
            let (values, mut proposals) = (Values::new(&index), Vec::new());
            // A var file under no module may be for 0.11, and has little to gain.
            if let (Ok(tree), Some(&module)) = (file.tree(), file.modules.first()) {
                checks.iter().for_each(|check| (check.run)(&values, Site::new(module, tree.root()), &mut proposals));
            }
            self.reviewer.advance();
            proposals
        };
        files.par_iter().flat_map_iter(propose).collect()
    }
}
