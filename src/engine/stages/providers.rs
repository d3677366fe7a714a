//! Moves providers to another release: constraints and arguments, then whole resources, then a last check.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::edits::Tallied;
use crate::analysis::{Index, read_templates};
use crate::engine::diagnostic::original_place;
use crate::engine::session::Session;
use crate::engine::{Error, Project, Reviewer};
use crate::migration::{self, Instruction, MigrationFile, catalogue};
use crate::rules::bump::RULE;
use crate::rules::providers::family::{self, Outcome, Passenger};
use crate::rules::providers::{self, Destination, LOCK_FILE, check, next_steps, template};
use crate::rules::{Finding, Proposal, Severity};
use crate::schema::Release;
use crate::syntax::{FileId, Grammar, Place};
use crate::workspace::version::{Requested, Version};
use crate::workspace::{FileKind, ModuleId, Source, Wanted, Workspace};

/// A template may read another, and each round replaces at least one of them.
const MAX_ROUNDS: usize = 100;

#[derive(Default)]
pub struct ProviderBump {
    /// The provider, with its address as the user wrote it. `None` stands for all in the catalogue.
    pub only: Option<(Source, String)>,
    /// `None` stands for the newest major version in the catalogue.
    pub to: Option<Requested>,
    pub from: Option<Version>,
    pub keeps_defaults: bool,
}

impl ProviderBump {
    fn replaces_templates(&self) -> bool {
        let is_template =
            |source: &Source| Source::parse(template::ADDRESS).is_some_and(|it| it.repository == source.repository);
        self.to.is_none() && self.only.as_ref().is_none_or(|(source, _)| is_template(source))
    }

    /// Whether it can tell where to move the provider that it names.
    pub fn has_destination(&self) -> bool {
        self.to.is_some()
            || self.replaces_templates()
            || self.only.iter().all(|(source, _)| catalogue(source).next().is_some())
    }

    /// The providers to move, and the notes on those of which nothing is known.
    fn destinations(&self, index: &Index, own: &[MigrationFile]) -> (Vec<Destination>, Vec<Finding>) {
        let used = providers_in_use(index);
        let wanted = match &self.only {
            Some(only) => vec![only.clone()],
            None => used.keys().filter_map(|address| Some((Source::parse(address)?, address.clone()))).collect(),
        };
        let find =
            |(source, address): (Source, String)| (source.repository.clone(), self.destination(source, address, own));
        let (mut destinations, mut unknown, mut notes) = (Vec::new(), BTreeMap::new(), Vec::new());
        for (name, found) in wanted.into_par_iter().map(find).collect::<Vec<_>>() {
            let Some(&place) = used.get(&name) else { continue };
            match found {
                Some((destination, is_known)) => {
                    notes.extend((!is_known).then(|| next_steps::no_changes_known(place, &destination)));
                    destinations.push(destination);
                }
                None => unknown.extend((name != template::ADDRESS).then_some((name, place))),
            }
        }
        notes.extend(next_steps::unknown_providers(unknown));
        (destinations, notes)
    }

    /// `None` if no version is asked for, and the catalogue has none. Also says whether any file describes the new version.
    fn destination(&self, source: Source, address: String, own: &[MigrationFile]) -> Option<(Destination, bool)> {
        let mut files: Vec<MigrationFile> = catalogue(&source).collect();
        let newest = files.iter().filter_map(|file| file.version.as_ref()).map(|version| version.major).max();
        let to = self
            .to
            .clone()
            .or(newest.map(|major| Requested { version: Version::new(major, 0, 0), constraint: None }))?;
        let sibling = files.first().and_then(|file| file.sources.first()).map(|first| first.name().to_owned());
        let sibling = sibling.filter(|name| name != source.name());
        let is_known =
            newest.is_some_and(|major| major >= to.version.major) || own.iter().any(|file| file.is_about(&source));
        files.extend(own.iter().filter(|file| file.is_about(&source)).cloned());

        let mut destination = Destination::new(source, address, to, sibling);
        (destination.from, destination.keeps_defaults) = (self.from.clone(), self.keeps_defaults);
        if self.to.is_none() {
            destination.latest =
                Some(destination.schemas.last().map_or(&destination.to.version, |it: &Release| &it.version).clone());
        }
        let mut recipes = Vec::new();
        for MigrationFile { version, instructions, .. } in files {
            for instruction in instructions {
                if let (Some(version), Instruction::Edit(recipe, _)) = (&version, instruction) {
                    recipes.push((version.clone(), *recipe));
                }
            }
        }
        destination.learn(recipes);
        Some((destination, is_known))
    }
}

impl Project {
    pub(crate) fn bump_providers(self, request: &ProviderBump, reviewer: &dyn Reviewer) -> Result<Tallied, Error> {
        let tallied = self.tallied(&RULE, reviewer, |session| session.bump_providers(request))?;
        // A family counts once, and then each resource that is changed or refused by itself.
        let findings = tallied.plan.records.iter().map(|record| &record.finding);
        let outcomes = findings.filter(|finding| *finding.rule == RULE && finding.severity != Severity::Note).count();
        Ok(Tallied { matched: tallied.matched.max(outcomes), ..tallied })
    }
}

/// What the steps of a bump have done so far.
#[derive(Default)]
struct Progress {
    matched: usize,
    /// The places of the errors. The last check finds again what an operation could not change.
    errors: FxHashSet<Place>,
    changed: FxHashSet<FileId>,
    had_templates: bool,
}

impl Session<'_> {
    fn bump_providers(&mut self, request: &ProviderBump) -> Result<usize, Error> {
        let Some(own) = self.readable_migration_files()? else { return Ok(0) };
        read_lock_files(&mut self.project.workspace);
        self.parse_selected();
        let mut progress = Progress::default();
        // They come first, because one of their replacements is a provider that needs a constraint.
        if request.replaces_templates() {
            self.replace_templates(&mut progress)?;
        }
        let index = self.project.index();
        let (destinations, mut notes) = request.destinations(&index, &own);
        let families = index.calls.families(index.workspace);
        let outcomes: Vec<Outcome> =
            families.par_iter().map(|modules| family::propose(&index, modules, &destinations)).collect();
        let roots: Vec<ModuleId> = outcomes.iter().flat_map(|outcome| outcome.roots.iter().copied()).collect();
        notes.extend(next_steps::remote_modules(&index, &roots));
        drop(index);
        notes.into_iter().for_each(|note| self.report(note));

        let passengers = self.move_families(outcomes, &mut progress)?;
        let reshape =
            |index: &Index, it: &Passenger| providers::reshapings(index, it.module, it.destination, &it.position);
        let check = |index: &Index, it: &Passenger| check::check(index, it.module, it.destination, &it.position);
        self.change_then_check(passengers, reshape, check, &mut progress)?;

        let files = || progress.changed.iter().map(|&file| self.project.workspace.file(file));
        let imports = |text: &str| text.matches("import {").count();
        let has_imports = files().any(|file| imports(file.text()) > imports(file.original()));
        if let Some(first) =
            files().min_by_key(|file| (!file.modules.iter().any(|it| roots.first() == Some(it)), file.id))
        {
            let place = Place::start_of(first.id);
            self.report(next_steps::commands(place, roots.len(), progress.had_templates, has_imports));
        }
        Ok(progress.matched)
    }

    /// The tree's migration files. `None`, after an error, if one cannot be read: it may hold changes that are needed.
    pub(super) fn readable_migration_files(&mut self) -> Result<Option<Vec<MigrationFile>>, Error> {
        let (own, faults) = migration::files_in_tree(&self.project.workspace);
        let mut proposals = self.unreadable_among(|file| file.kind == FileKind::Migration);
        proposals
            .retain(|proposal| self.project.workspace.file(proposal.finding.place.file).kind == FileKind::Migration);
        proposals.extend(faults.into_iter().map(Into::into));
        if proposals.is_empty() {
            return Ok(Some(own.into_iter().map(|(_, file)| file).collect()));
        }
        self.settle(proposals, |_| false).map(|_| None)
    }

    fn replace_templates(&mut self, progress: &mut Progress) -> Result<(), Error> {
        if !self.project.workspace.files().par_iter().any(template::may_be_in) {
            return Ok(());
        }
        let index = self.project.index();
        let mut modules = providers::selected_modules(&index, &all_modules(index.workspace));
        modules.retain(|&module| index.workspace.members(module, FileKind::Config).any(template::may_be_in));
        modules.retain(|&module| !index.is_broken(module));
        progress.had_templates = modules.iter().any(|&module| template::is_in_state(&index, module));
        drop(index);
        self.change_then_check(
            modules.clone(),
            |index, &module| template::propose(index, module),
            |_, _| Vec::new(),
            progress,
        )?;
        if progress.had_templates {
            read_templates(&mut self.project.workspace, &self.project.knowledge, &modules);
            self.change_then_check(
                modules,
                |_, _| Vec::new(),
                |index, &module| template::check(index, module),
                progress,
            )?;
        }
        Ok(())
    }

    /// Settles each family's proposal, and returns the passengers of those that were not declined.
    fn move_families<'t>(
        &mut self,
        outcomes: Vec<Outcome<'t>>,
        progress: &mut Progress,
    ) -> Result<Vec<Passenger<'t>>, Error> {
        let (mut proposals, mut families) = (self.unreadable_among(|file| file.kind == FileKind::Config), Vec::new());
        for outcome in outcomes {
            let edited = outcome.proposals.iter().flat_map(|proposal| proposal.fix.files()).next();
            families.push((
                edited.map(|file| self.project.workspace.in_host(Place::start_of(file)).file),
                outcome.passengers,
            ));
            proposals.extend(outcome.proposals);
            progress.matched += usize::from(outcome.is_matched);
        }
        self.drop_repeated_errors(&mut proposals, progress);
        let changed = self.settle(proposals, |_| false)?;
        families.retain(|(edited, _)| edited.is_none_or(|file| changed.contains(&file)));
        progress.changed.extend(changed);
        Ok(families.into_iter().flat_map(|(_, passengers)| passengers).collect())
    }

    fn drop_repeated_errors(&self, proposals: &mut Vec<Proposal>, progress: &mut Progress) {
        let place_of = |finding: &Finding| {
            (finding.severity == Severity::Error).then(|| original_place(&self.project.workspace, finding.place))
        };
        proposals.retain(|proposal| place_of(&proposal.finding).is_none_or(|place| !progress.errors.contains(&place)));
        let findings = proposals.iter().flat_map(|proposal| proposal.remarks.iter().chain([&proposal.finding]));
        progress.errors.extend(findings.filter_map(place_of));
    }

    /// Runs rounds until an item has no change left. Only then is the rest said of it, and is it checked.
    fn change_then_check<T: Sync>(
        &mut self,
        mut pending: Vec<T>,
        propose: impl Fn(&Index, &T) -> Vec<Proposal> + Sync,
        check: impl Fn(&Index, &T) -> Vec<Finding> + Sync,
        progress: &mut Progress,
    ) -> Result<(), Error> {
        let mut rounds_left = MAX_ROUNDS;
        while !pending.is_empty() {
            let index = self.project.index();
            let step = |item: &T| {
                let mut proposals = propose(&index, item);
                let is_open = rounds_left > 0 && proposals.iter().any(|proposal| !proposal.fix.is_empty());
                proposals.retain(|proposal| proposal.fix.is_empty() != is_open);
                (is_open, proposals, if is_open { Vec::new() } else { check(&index, item) })
            };
            let steps: Vec<_> = pending.par_iter().map(step).collect();
            drop(index);
            let (mut open, mut proposals, mut rejections) = (Vec::new(), Vec::new(), Vec::new());
            for (item, (is_open, proposed, rejected)) in pending.into_iter().zip(steps) {
                open.extend(is_open.then_some(item));
                proposals.extend(proposed);
                rejections.extend(rejected.into_iter().map(Proposal::from));
            }
            self.drop_repeated_errors(&mut proposals, progress);
            self.drop_repeated_errors(&mut rejections, progress);
            let changed = self.round([proposals, rejections].concat(), |_| false)?.changed;
            // What is still proposed after a round that changed nothing has been declined.
            rounds_left = if changed.is_empty() { 0 } else { rounds_left.saturating_sub(1) };
            progress.changed.extend(changed);
            pending = open;
        }
        Ok(())
    }
}

/// Git often ignores them, so the walk may not have listed them.
fn read_lock_files(workspace: &mut Workspace) {
    let units = workspace.files_of(FileKind::Settings).map(|file| file.dir());
    let folders: FxHashSet<_> = workspace.modules().iter().map(|module| &*module.dir).chain(units).collect();
    let paths = folders.into_iter().map(|folder| folder.join(LOCK_FILE)).filter(|path| path.is_file());
    let wanted: Vec<Wanted> = paths.map(|path| Wanted { path, kind: FileKind::Data, grammar: Grammar::Hcl }).collect();
    workspace.read_wanted(wanted);
}

fn all_modules(workspace: &Workspace) -> Vec<ModuleId> {
    workspace.modules().iter().map(|module| module.id).collect()
}

/// The providers of the selected modules and of those that they call, each with its first use.
fn providers_in_use(index: &Index) -> BTreeMap<String, Place> {
    let modules = providers::selected_modules(index, &all_modules(index.workspace));
    let uses: Vec<_> = modules.par_iter().flat_map_iter(|&module| providers::addresses_in(index, module)).collect();
    let mut spellings = BTreeMap::new();
    for (address, node) in uses {
        spellings.entry(address).or_insert(node.place());
    }
    spellings.into_iter().filter_map(|(address, place)| Some((Source::parse(&address)?.repository, place))).collect()
}
