//! Decides each module's dialect, then upgrades what is 0.11 and tidies what is half-migrated.

use rayon::prelude::*;

use super::respell;
use crate::analysis::Index;
use crate::analysis::dialect::{self, Dialect, has_modern_syntax};
use crate::engine::Error;
use crate::engine::session::Session;
use crate::rules::legacy::{self, LEFTOVERS, Respelled, UPGRADE};
use crate::rules::{DIALECT, Finding, Proposal, Severity};
use crate::syntax::{FileId, Place};
use crate::workspace::{FileKind, ModuleId, Workspace};

/// The modules of one family, by dialect.
#[derive(Default)]
struct Family {
    modern: Vec<ModuleId>,
    /// Those that are 0.11, and those that may be.
    old: Vec<ModuleId>,
    /// Whether any of `old` is known to be 0.11.
    is_decided: bool,
}

/// What becomes of the old modules of a family.
struct Outcome {
    proposals: Vec<Proposal>,
    /// No other rule may touch them, unless the proposed upgrade is made.
    holds: bool,
}

impl Session<'_> {
    pub(super) fn legacy(&mut self) -> Result<(), Error> {
        let mut respelled = Respelled::default();
        // Finding the calls parses the callers, which shows those of them that need respelling too.
        drop(self.project.index());
        respell::stage(&mut self.project.workspace, &mut respelled, respell::is_rejected);
        let families = self.families(&respelled);
        let mut is_old = vec![false; self.held.len()];
        families.iter().flat_map(|family| &family.old).for_each(|module| is_old[module.index()] = true);
        respell::stage(&mut self.project.workspace, &mut respelled, |file| {
            !file.modules.is_empty() && file.modules.iter().all(|module| is_old[module.index()])
        });

        let mut index = self.project.index();
        let mixed = mixed_files(&mut index, &families, &respelled);
        families.iter().flat_map(|family| &family.old).for_each(|&module| index.read_as_legacy(module, true));
        self.reviewer.begin("0.11 code", families.len());
        let propose = |family: &Family| {
            let mut outcome = self.upgrade(&index, family, &respelled);
            if self.project.rules.has(&LEFTOVERS) {
                let is_settled = |proposal: &Proposal| {
                    mixed.iter().all(|finding| proposal.fix.files().all(|file| file != finding.place.file))
                };
                outcome
                    .proposals
                    .extend(legacy::leftovers(&index, &family.modern, &respelled).into_iter().filter(is_settled));
            }
            self.reviewer.advance();
            outcome
        };
        let outcomes: Vec<Outcome> = families.par_iter().map(propose).collect();
        drop(index);

        mixed.into_iter().for_each(|finding| self.report(finding));
        let holds: Vec<bool> = outcomes.iter().map(|outcome| outcome.holds).collect();
        let changed = self.settle(outcomes.into_iter().flat_map(|outcome| outcome.proposals).collect(), |_| false)?;
        let workspace = &mut self.project.workspace;
        respelled.keys().filter(|file| !changed.contains(file)).for_each(|&file| workspace.file_mut(file).undo());
        for (family, holds) in families.iter().zip(holds) {
            let is_upgraded = family
                .old
                .iter()
                .flat_map(|&module| &workspace.module(module).members)
                .any(|member| changed.contains(&member.file));
            family.old.iter().for_each(|module| self.held[module.index()] = holds && !is_upgraded);
        }
        Ok(())
    }

    /// The families that have a selected module.
    fn families(&self, respelled: &Respelled) -> Vec<Family> {
        let (index, workspace) = (self.project.index(), &self.project.workspace);
        let was_rejected = |file: FileId| is_all_legacy(workspace, respelled, file);
        let sort = |modules: Vec<ModuleId>| {
            let dialects =
                dialect::of_family(&index, &modules, &|module| self.project.stated_dialect(module), &was_rejected);
            let mut family = Family { is_decided: dialects.contains(&Some(Dialect::Legacy)), ..Family::default() };
            for (module, dialect) in modules.into_iter().zip(dialects) {
                match dialect {
                    Some(Dialect::Modern) => family.modern.extend(workspace.is_selected(module).then_some(module)),
                    _ if is_excluded(workspace, module) => {}
                    _ => family.old.push(module),
                }
            }
            if !family.old.iter().any(|&module| workspace.is_selected(module)) {
                family.old.clear();
            }
            family
        };
        let families = index.calls.families(workspace).into_par_iter();
        families.filter(|modules| modules.iter().any(|&module| workspace.is_selected(module))).map(sort).collect()
    }

    fn upgrade(&self, index: &Index, family: &Family, respelled: &Respelled) -> Outcome {
        let (workspace, modules) = (index.workspace, &family.old);
        let go_ahead = || Outcome { proposals: Vec::new(), holds: false };
        let hold = |findings: Vec<Finding>| Outcome {
            proposals: findings.into_iter().map(Proposal::from).collect(),
            holds: true,
        };
        let Some(&first) = modules.iter().find(|&&module| workspace.is_selected(module)) else { return go_ahead() };
        let upgrade = legacy::upgrade(index, modules, respelled);
        let files = || modules.iter().flat_map(|&module| workspace.members(module, FileKind::Config));
        let is_legacy = family.is_decided
            || upgrade.proves_legacy
            || files().any(|file| respelled.get(&file.id).is_some_and(|respelling| !respelling.structure.is_empty()));
        let name = workspace.describe(first);

        if !is_legacy || !self.project.rules.has(&UPGRADE) {
            // Where both readings agree, the other rules cannot change a value.
            let Some(&(how, place)) = upgrade.differences.first() else { return go_ahead() };
            let (message, help) = match is_legacy {
                true => (
                    format!("{name} is left alone: it is 0.11 code, and {how}"),
                    "run the `upgrade` rule first, as the other rules would change the value",
                ),
                false => (
                    format!("cannot tell which Terraform {name} is for: {how}"),
                    "pass `--from 0.11` if it was last applied with 0.11, or else `--from 0.12`",
                ),
            };
            return hold(vec![Finding::new(&DIALECT, Severity::Error, place, message).help(help)]);
        }
        let start = files().find(|file| file.modules.contains(&first)).map(|file| {
            file.tree()
                .ok()
                .and_then(|tree| tree.root().entries().next())
                .map_or(Place::start_of(file.id), |block| block.key().place())
        });
        let held_back = |reason: String| {
            start.map(|place| {
                Finding::new(&UPGRADE, Severity::Error, place, format!("{name} is not upgraded from 0.11: {reason}"))
            })
        };
        if let Some((file, fault)) =
            files().filter(|file| file.protection.is_none()).find_map(|file| Some((file, file.tree().err()?)))
        {
            let finding = held_back("a file that it depends on cannot be read".to_owned())
                .map(|finding| finding.because("", fault.place_in(file.id)));
            return hold(
                finding
                    .map(|finding| finding.help("mend that file, or leave it out with `--exclude`"))
                    .into_iter()
                    .collect(),
            );
        }
        let outside: Vec<ModuleId> = modules.iter().copied().filter(|&module| !workspace.is_selected(module)).collect();
        if let Some(&other) = outside.first() {
            let common = workspace
                .module(first)
                .dir
                .ancestors()
                .find(|dir| modules.iter().all(|&module| workspace.module(module).dir.starts_with(dir)))
                .unwrap_or(workspace.root());
            let more = if outside.len() > 1 { format!(" and {} more", outside.len() - 1) } else { String::new() };
            let finding =
                held_back(format!("calls join it to {}{more}, which would stop working", workspace.describe(other)));
            let help = format!(
                "upgrade them together: run tfmigrate on `{}` under the root, with `--exclude` for any that are to stay behind",
                workspace.relative(common)
            );
            return hold(finding.map(|finding| finding.help(help)).into_iter().collect());
        }
        if !upgrade.obstacles.is_empty() {
            return hold(
                upgrade
                    .obstacles
                    .into_iter()
                    .chain(held_back("it needs the other errors here seen to first".to_owned()))
                    .collect(),
            );
        }
        let proposals = upgrade.into_proposals(index, modules, respelled);
        Outcome { holds: proposals.iter().any(|proposal| !proposal.fix.is_empty()), proposals }
    }
}

fn is_excluded(workspace: &Workspace, module: ModuleId) -> bool {
    let mut own = workspace
        .members(module, FileKind::Config)
        .filter(|file| file.dir() == workspace.module(module).dir)
        .peekable();
    own.peek().is_some() && own.all(|file| file.protection.is_some())
}

/// Whether today's parser rejected a file in which nothing is beyond 0.11.
fn is_all_legacy(workspace: &Workspace, respelled: &Respelled, file: FileId) -> bool {
    let has_only_old_syntax = || workspace.file(file).tree().is_ok_and(|tree| !has_modern_syntax(tree.root()));
    respelled
        .get(&file)
        .is_some_and(|respelling| respelling.was_rejected && (!respelling.literals.is_empty() || has_only_old_syntax()))
}

/// A file that only 0.11 parses, in a modern module, has never run beside its neighbours. Where the
/// two readings of it differ there is no telling which is meant, so it is left.
fn mixed_files(index: &mut Index, families: &[Family], respelled: &Respelled) -> Vec<Finding> {
    let (workspace, mut findings) = (index.workspace, Vec::new());
    let is_old =
        |file: FileId| workspace.file(file).kind == FileKind::Config && is_all_legacy(workspace, respelled, file);
    for &module in families.iter().flat_map(|family| &family.modern).filter(|_| !respelled.is_empty()) {
        if workspace.module(module).members.iter().any(|member| is_old(member.file)) {
            index.read_as_legacy(module, true);
            let differences = legacy::upgrade(index, &[module], respelled).differences;
            index.read_as_legacy(module, false);
            let finding = |(how, place)| {
                let finding = Finding::new(
                    &DIALECT,
                    Severity::Error,
                    place,
                    format!("this file is 0.11 code in a modern module, and {how}"),
                );
                finding.help("rewrite this as it is meant today, then run again")
            };
            findings.extend(differences.into_iter().filter(|(_, place)| is_old(place.file)).map(finding));
        }
    }
    findings
}
