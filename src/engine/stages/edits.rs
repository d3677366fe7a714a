//! The edits and rewrites that the command line or a migration file asks for.

use std::sync::Arc;

use rayon::prelude::*;

use super::renames::{may_declare, place_for};
use crate::analysis::Symbol;
use crate::engine::session::Session;
use crate::engine::{Error, Plan, Project, Reviewer};
use crate::migration::{self, Instruction, MigrationFile};
use crate::rules::edit::{self, Survey};
use crate::rules::operations::{Recipe, Subject};
use crate::rules::rename::{Rename, RenameOptions, Renamer};
use crate::rules::rewrite::{self, Rewrite};
use crate::rules::{FileOperation, Finding, Fix, LoadedRule, Proposal, Rule, Severity, UNREADABLE, rename};
use crate::syntax::Place;
use crate::workspace::{File, FileKind, ModuleId};

/// A migration file to write beside a change.
pub struct Recording {
    /// The words for its name.
    pub subject: String,
    pub text: String,
}

/// The plan of a command that looks for places, and how many it found.
pub struct Tallied {
    pub plan: Plan,
    pub rule: &'static Rule,
    pub matched: usize,
}

impl Project {
    pub(crate) fn edit(
        self,
        recipe: &Recipe,
        record: Option<Recording>,
        reviewer: &dyn Reviewer,
    ) -> Result<Tallied, Error> {
        self.tallied(&edit::RULE, reviewer, |session| session.settle_survey(session.survey_edit(recipe), record))
    }

    pub(crate) fn rewrite(
        self,
        rewrite: &Rewrite,
        record: Option<Recording>,
        reviewer: &dyn Reviewer,
    ) -> Result<Tallied, Error> {
        self.tallied(&rewrite::RULE, reviewer, |session| {
            let renamed = session.rename_where_undeclared(rewrite)?;
            Ok(renamed + session.settle_survey(session.survey_rewrite(rewrite), record)?)
        })
    }

    pub(super) fn tallied(
        self,
        rule: &'static Rule,
        reviewer: &dyn Reviewer,
        stage: impl FnOnce(&mut Session) -> Result<usize, Error>,
    ) -> Result<Tallied, Error> {
        let mut matched = 0;
        let plan = Session::run(self, reviewer, |session| stage(session).map(|count| matched = count))?;
        Ok(Tallied { plan, rule, matched })
    }
}

/// The rule of the proposal that writes a migration file.
static SAVE: Rule = Rule { name: "save", summary: "A change, recorded as a migration file", ..Rule::DEFAULT };

impl Session<'_> {
    /// Runs the edits and rewrites of the tree's migration files. Those of a release are for `bump`.
    pub(super) fn saved_edits(&mut self) -> Result<(), Error> {
        if !self.project.rules.has(&rename::RULE) {
            return Ok(());
        }
        let (files, faults) = migration::files_in_tree(&self.project.workspace);
        let pending = files.into_iter().filter(|(_, file)| file.version.is_none() && faults.is_empty());
        let with_rule = |(file, parsed): (&File, MigrationFile)| {
            let rule = Arc::new(rule_of(file));
            parsed.instructions.into_iter().map(move |instruction| (rule.clone(), instruction))
        };
        for (rule, instruction) in pending.flat_map(with_rule).collect::<Vec<_>>() {
            let (survey, place) = match &instruction {
                Instruction::Edit(recipe, place) if self.lacks_module(recipe, *place) => continue,
                Instruction::Edit(recipe, place) => (self.survey_edit(recipe), *place),
                Instruction::Rewrite(rewrite, place) => (self.survey_rewrite(rewrite), *place),
                _ => continue,
            };
            // The run has reported the files that cannot be read.
            let proposals = survey.proposals.into_iter().filter(|it| *it.finding.rule != UNREADABLE);
            let attribute = |it: Proposal| Proposal {
                finding: it.finding.under(&rule).because("asked for", place),
                remarks: it.remarks.into_iter().map(|remark| remark.under(&rule)).collect(),
                ..it
            };
            self.settle(self.within_selection(proposals.map(attribute)), |_| false)?;
        }
        Ok(())
    }

    /// Whether a recipe is for the calls of a folder that holds no module, which is an error in a selected file.
    fn lacks_module(&mut self, recipe: &Recipe, place: Place) -> bool {
        let (Subject::Local(dir), workspace) = (&recipe.selector.subject, &self.project.workspace) else {
            return false;
        };
        if workspace.module_at(dir).is_some() {
            return false;
        }
        if !workspace.file(place.file).is_selected {
            return true;
        }
        let message = format!("there is no module at {}", workspace.relative(dir));
        let finding = Finding::new(&edit::RULE, Severity::Error, place, message);
        self.report(finding.help("the label is relative to the folder that holds `migrations/`"));
        true
    }

    /// Swapping `var.a` for `var.b` would break a module that has no `b`, so there `a` is renamed, with
    /// all that sets it. Another module must have `b`, or it may be a slip. Returns the number of modules.
    fn rename_where_undeclared(&mut self, rewrite: &Rewrite) -> Result<usize, Error> {
        let Some((old, new)) = rewrite.swapped_symbols() else { return Ok(0) };
        let (index, workspace) = (self.project.index(), &self.project.workspace);
        let declares = |module, symbol: Symbol| {
            may_declare(workspace, module, symbol.name) && index.scope(module).declares(symbol)
        };
        let needs_it = |&module: &ModuleId| {
            workspace.members(module, FileKind::Config).all(|file| file.is_selected)
                && workspace.members(module, FileKind::Config).any(|file| rewrite.may_match(file))
                && declares(module, old)
                && !declares(module, new)
                && !index.references(module, old).is_empty()
        };
        let all = || workspace.modules().par_iter().map(|module| module.id);
        let modules: Vec<ModuleId> = all().filter(needs_it).collect();
        if modules.is_empty() || !all().any(|module| declares(module, new)) {
            return Ok(0);
        }
        drop(index);

        self.read_surroundings(Some(old.name));
        let (index, options) = (self.project.index(), RenameOptions::default());
        let (kind, from, to) = (old.kind, old.name.to_owned(), new.name.to_owned());
        let in_module =
            |&module: &ModuleId| vec![Rename { module, kind, ty: String::new(), from: from.clone(), to: to.clone() }];
        let groups = rename::complete_each(&index, modules.iter().map(in_module).collect(), options);
        let asked_at = place_for(&index, modules[0], kind, true);
        let mut proposals = Renamer::new(&index, groups.iter().flatten(), options).propose_each(&groups, asked_at);
        drop(index);
        for proposal in &mut proposals {
            proposal.finding.rule = &rewrite::RULE;
            if !proposal.fix.is_empty() {
                let message =
                    format!("this module had no `{new}`, so `{from}` is renamed, here and wherever it is set");
                proposal.remarks.push(Finding::new(&rewrite::RULE, Severity::Note, proposal.finding.place, message));
            }
        }
        let count = proposals.len();
        self.settle(proposals, |_| false).map(|_| count)
    }

    fn survey_edit(&self, recipe: &Recipe) -> Survey {
        let mut survey = edit::propose(&self.project.index(), recipe);
        survey.proposals.extend(self.unreadable_among(|file| recipe.selector.subject.may_be_in(file)));
        survey
    }

    fn survey_rewrite(&self, rewrite: &Rewrite) -> Survey {
        let workspace = &self.project.workspace;
        let is_code = |file: &File| {
            matches!(file.kind, FileKind::Config | FileKind::Values | FileKind::Test | FileKind::Settings)
        };
        let mut files: Vec<&File> = workspace
            .files()
            .par_iter()
            .filter(|file| file.is_selected && is_code(file) && rewrite.may_match(file))
            .collect();
        let has_settings = files.iter().any(|file| file.kind == FileKind::Settings);
        let index = (has_settings || rewrite.needs_index() && !files.is_empty()).then(|| self.project.index());
        // Other tools' files end in `.hcl` too.
        if let Some(index) = index.as_ref().filter(|_| has_settings) {
            let bodies = index.units().all.iter().flat_map(|unit| unit.config.bodies());
            let terragrunt: rustc_hash::FxHashSet<_> = bodies.map(|body| body.file()).collect();
            files.retain(|file| file.kind != FileKind::Settings || terragrunt.contains(&file.id));
        }
        let mut proposals: Vec<Proposal> =
            files.par_iter().flat_map_iter(|file| rewrite.propose(file, index.as_ref())).collect();
        let matched = proposals.len();
        proposals.extend(self.unreadable_among(|file| rewrite.may_match(file)));
        Survey { proposals, matched }
    }

    /// An error for each selected file that cannot be read, and may hold what a command looks for.
    pub(super) fn unreadable_among(&self, may_hold: impl Fn(&File) -> bool) -> Vec<Proposal> {
        let files =
            self.project.workspace.files().iter().filter(|file| file.is_selected && file.is_known_to_be_faulty());
        let error = |file: &File| {
            let fault = file.fault().filter(|_| !file.mentions("tfmigrate-ignore-file"))?;
            let message = format!("this file is skipped: {fault}");
            Some(
                Finding::new(&UNREADABLE, Severity::Error, fault.place_in(file.id), message)
                    .help(fault.next_step())
                    .into(),
            )
        };
        files
            .filter(|file| file.kind == FileKind::Config && file.text().is_empty() || may_hold(file))
            .filter_map(error)
            .collect()
    }

    /// These edits may change values, so one is refused if a link takes it to a module that the user has left out.
    fn within_selection(&self, proposals: impl Iterator<Item = Proposal>) -> Vec<Proposal> {
        let workspace = &self.project.workspace;
        let check = |proposal: Proposal| {
            let Some(other) = proposal.fix.files().find_map(|file| workspace.sharer_left_out(workspace.file(file)))
            else {
                return proposal;
            };
            let message =
                format!("cannot {}: {} has this file too", proposal.finding.message, workspace.describe(other));
            let error = Finding { severity: Severity::Error, message: message.into(), ..proposal.finding };
            error.help("change all the folders that share the file at once, or give each its own copy").into()
        };
        proposals.map(check).collect()
    }

    /// Settles a survey's proposals, and records them unless all were refused. Returns how many places matched.
    pub(super) fn settle_survey(&mut self, survey: Survey, record: Option<Recording>) -> Result<usize, Error> {
        let proposals = self.within_selection(survey.proposals.into_iter());
        let has_error = proposals.iter().any(|proposal| proposal.finding.severity == Severity::Error);
        let changed = self.settle(proposals, |_| false)?;
        let workspace = &self.project.workspace;
        let is_new =
            |record: &Recording| !workspace.files_of(FileKind::Migration).any(|file| file.text() == record.text);
        if let Some(Recording { subject, text }) = record.filter(is_new).filter(|_| !has_error || !changed.is_empty())
            && let Some(file) = changed.iter().min().copied().or(workspace.files().first().map(|file| file.id))
        {
            let path = migration::next_path(workspace, workspace.root(), &subject);
            let message = format!("record the change in {}", workspace.relative(&path));
            let fix = Fix { operations: vec![FileOperation::Create { path, text }], ..Fix::default() };
            self.settle(vec![Proposal::new(&SAVE, Place::start_of(file), message, fix)], |_| false)?;
        }
        Ok(survey.matched)
    }
}

/// A migration file as a rule, so that its changes are counted, asked about and ignored by its name.
fn rule_of(file: &File) -> LoadedRule {
    let file_name = file.path.file_name().unwrap_or_default().to_string_lossy();
    let name = file_name.trim_end_matches(".migration.hcl").to_owned();
    LoadedRule { name, summary: format!("Make the edits of {file_name}") }
}
