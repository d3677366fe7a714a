//! Moves providers to another release: constraints and arguments, then whole resources, then a last check.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::edits::Tallied;
use crate::analysis::Index;
use crate::engine::diagnostic::original_place;
use crate::engine::session::Session;
use crate::engine::{Error, Project, Reviewer};
use crate::migration::{self, Instruction, MigrationFile, catalogue};
use crate::rules::bump::RULE;
use crate::rules::providers::family::{self, Outcome, Passenger};
use crate::rules::providers::{self, LOCK_FILE, Target, check, next_steps, template};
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

    /// `None` if no version is asked for, and the catalogue has none. Also says whether any file describes the new version.
    fn target(&self, source: Source, address: String, own: &[MigrationFile]) -> Option<(Target, bool)> {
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

        let mut target = Target::new(source, address, to, sibling);
        (target.from, target.keeps_defaults) = (self.from.clone(), self.keeps_defaults);
        if self.to.is_none() {
            target.latest = Some(target.schemas.last().map_or(&target.to.version, |it: &Release| &it.version).clone());
        }
        let mut recipes = Vec::new();
        for MigrationFile { version, instructions, .. } in files {
            for instruction in instructions {
                if let (Some(version), Instruction::Edit(recipe, _)) = (&version, instruction) {
                    recipes.push((version.clone(), *recipe));
                }
            }
        }
        target.learn(recipes);
        Some((target, is_known))
    }
}

impl Project {
    pub(crate) fn bump_providers(self, request: &ProviderBump, reviewer: &dyn Reviewer) -> Result<Tallied, Error> {
        let tallied = self.tallied(&RULE, reviewer, |session| session.bump_providers(request))?;
        // A family counts once, and then each resource that is changed or refused by itself.
        let outcomes = tallied.plan.records.iter().filter(|record| record.finding.severity != Severity::Note).count();
        Ok(Tallied { matched: tallied.matched.max(outcomes), ..tallied })
    }
}

/// A module that the bump reaches.
#[derive(Default)]
struct Stop<'t> {
    providers: Vec<Passenger<'t>>,
    has_templates: bool,
}

impl Session<'_> {
    fn bump_providers(&mut self, request: &ProviderBump) -> Result<usize, Error> {
        let Some(own) = self.readable_migration_files()? else { return Ok(0) };
        read_lock_files(&mut self.project.workspace);
        self.parse_selected();
        let index = self.project.index();
        let used = providers_in_use(&index);
        let (mut targets, mut unknown, mut last_words) = (Vec::new(), BTreeMap::new(), Vec::new());
        let wanted = match &request.only {
            Some(only) => vec![only.clone()],
            None => used.iter().filter_map(|(address, _)| Some((Source::parse(address)?, address.clone()))).collect(),
        };
        let found: Vec<_> = wanted
            .into_par_iter()
            .map(|(source, address)| (source.repository.clone(), request.target(source, address, &own)))
            .collect();
        for (name, target) in found {
            match (target, used.get(&name)) {
                (Some((target, is_known)), place) => {
                    let version = target.describe_version();
                    last_words.extend(
                        place.filter(|_| !is_known).map(|&at| next_steps::no_changes_known(at, &name, &version)),
                    );
                    targets.push(target);
                }
                (None, Some(&place)) if name != template::ADDRESS => drop(unknown.insert(name, place)),
                _ => {}
            }
        }

        let families = index.calls.families(index.workspace);
        let outcomes: Vec<Outcome> =
            families.par_iter().map(|modules| family::propose(&index, modules, &targets)).collect();
        let roots: Vec<ModuleId> = outcomes.iter().flat_map(|outcome| outcome.roots.iter().copied()).collect();
        last_words.extend(next_steps::unknown_providers(unknown));
        last_words.extend(next_steps::remote_modules(next_steps::remote_calls(&index, &roots)));
        let mut stops: BTreeMap<ModuleId, Stop> = BTreeMap::new();
        let mut matched = outcomes.iter().filter(|outcome| outcome.matched > 0).count();
        if request.replaces_templates() {
            let modules = modules_with_templates(&index);
            last_words.extend(modules.iter().find_map(|&module| template::is_in_state(&index, module)));
            matched += modules.len();
            modules.into_iter().for_each(|module| stops.entry(module).or_default().has_templates = true);
        }
        drop(index);
        last_words.into_iter().for_each(|finding| self.report(finding));

        let (mut proposals, mut travelling) = (self.unreadable_among(|file| file.kind == FileKind::Config), Vec::new());
        for Outcome { proposals: own, passengers, .. } in outcomes {
            travelling.push((own.iter().flat_map(|proposal| proposal.fix.files()).next(), passengers));
            proposals.extend(own);
        }
        let first =
            proposals.iter().find(|proposal| !proposal.fix.is_empty()).map(|proposal| proposal.finding.place.file);
        let mut errors = FxHashSet::default();
        self.remember_errors(&mut proposals, &mut errors);
        let changed = self.settle(proposals, |_| false)?;
        // A family whose constraints were declined keeps its code too.
        for (_, passengers) in
            travelling.into_iter().filter(|(file, _)| file.is_none_or(|file| self.is_changed(file, &changed)))
        {
            passengers
                .into_iter()
                .for_each(|passenger| stops.entry(passenger.module).or_default().providers.push(passenger));
        }
        let reshaped = self.reshape_and_check(stops.into_iter().collect(), &mut errors)?;

        let workspace = &self.project.workspace;
        let imports = |text: &str| text.matches("import {").count();
        let has_imports = reshaped
            .iter()
            .map(|&file| workspace.file(file))
            .any(|file| imports(file.text()) > imports(file.original()));
        if let Some(file) = first.filter(|_| !changed.is_empty()).or(reshaped.iter().min().copied()) {
            self.report(next_steps::commands(Place::start_of(file), roots.len(), has_imports));
        }
        Ok(matched)
    }

    fn is_changed(&self, file: FileId, changed: &FxHashSet<FileId>) -> bool {
        changed.contains(&self.project.workspace.in_host(Place::start_of(file)).file) || changed.contains(&file)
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

    /// Drops each error at a place that has one already. The last check finds again what an operation could not change.
    fn remember_errors(&self, proposals: &mut Vec<Proposal>, errors: &mut FxHashSet<Place>) {
        let place_of = |finding: &Finding| {
            (finding.severity == Severity::Error).then(|| original_place(&self.project.workspace, finding.place))
        };
        proposals.retain(|proposal| place_of(&proposal.finding).is_none_or(|place| !errors.contains(&place)));
        errors.extend(
            proposals
                .iter()
                .flat_map(|proposal| proposal.remarks.iter().chain([&proposal.finding]))
                .filter_map(place_of),
        );
    }

    /// Runs rounds in each module until it has no change left, and then checks it. Returns the files that changed.
    fn reshape_and_check(
        &mut self,
        mut pending: Vec<(ModuleId, Stop)>,
        errors: &mut FxHashSet<Place>,
    ) -> Result<FxHashSet<FileId>, Error> {
        let (mut reshaped, mut is_last) = (FxHashSet::default(), false);
        for round in 1..=MAX_ROUNDS {
            let index = self.project.index();
            let results: Vec<_> =
                pending.par_iter().map(|(module, stop)| stop.next(&index, *module, is_last)).collect();
            drop(index);
            let mut is_open = results.iter().map(|(proposals, _)| proposals.iter().any(|it| !it.fix.is_empty()));
            pending.retain(|_| is_open.next() == Some(true));
            let (proposals, rejections): (Vec<_>, Vec<_>) = results.into_iter().unzip();
            let (mut proposals, mut rejections) = (proposals.concat(), rejections.concat());
            self.remember_errors(&mut proposals, errors);
            self.remember_errors(&mut rejections, errors);
            let changed = self.round([proposals, rejections].concat(), |_| false)?.changed;
            if pending.is_empty() {
                reshaped.extend(changed);
                break;
            }
            is_last = changed.is_empty() || round + 1 == MAX_ROUNDS;
            reshaped.extend(changed);
        }
        Ok(reshaped)
    }
}

impl Stop<'_> {
    /// The module's next changes or, once there are none, all that is to be said of it; and what the last check rejects.
    fn next(&self, index: &Index, module: ModuleId, is_last: bool) -> (Vec<Proposal>, Vec<Proposal>) {
        let mut proposals = if self.has_templates { template::propose(index, module) } else { Vec::new() };
        for Passenger { target, position, .. } in &self.providers {
            proposals.extend(providers::reshapings(index, module, target, position));
        }
        let has_changes = !is_last && proposals.iter().any(|proposal| !proposal.fix.is_empty());
        proposals.retain(|proposal| proposal.fix.is_empty() != has_changes);
        let checked = self.providers.iter().filter(|_| !has_changes);
        let rejections =
            checked.flat_map(|passenger| check::check(index, module, passenger.target, &passenger.position));
        (proposals, rejections.map(Proposal::from).collect())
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

/// The providers of the selected modules and of those that they call, each with its first use.
fn providers_in_use(index: &Index) -> BTreeMap<String, Place> {
    let modules = providers::selected_modules(
        index,
        &index.workspace.modules().iter().map(|module| module.id).collect::<Vec<_>>(),
    );
    let uses: Vec<_> = modules.par_iter().flat_map_iter(|&module| providers::addresses_in(index, module)).collect();
    let mut spellings = BTreeMap::new();
    for (address, node) in uses {
        spellings.entry(address).or_insert(node.place());
    }
    spellings.into_iter().filter_map(|(address, place)| Some((Source::parse(&address)?.repository, place))).collect()
}

fn modules_with_templates(index: &Index) -> Vec<ModuleId> {
    let workspace = index.workspace;
    let may_have = |&module: &ModuleId| {
        workspace
            .members(module, FileKind::Config)
            .any(|file| file.mentions("template") || file.mentions("null_data_source"))
    };
    let all: Vec<ModuleId> = workspace.modules().iter().map(|module| module.id).collect();
    let modules = providers::selected_modules(index, &all).into_par_iter().filter(may_have);
    modules.filter(|&module| !index.is_broken(module) && !template::propose(index, module).is_empty()).collect()
}
