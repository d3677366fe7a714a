//! Decides each module's dialect, then upgrades what is 0.11 and tidies what is half-migrated.

mod families;
mod holds;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::respell;
use crate::analysis::{Index, RESERVED, Scripts};
use crate::engine::Error;
use crate::engine::session::Session;
use crate::rules::legacy::{self, LEFTOVERS, Respelled, UPGRADE, next_steps, terragrunt};
use crate::rules::{Finding, Proposal};
use crate::syntax::FileId;
use crate::workspace::{File, FileKind, ModuleId};
use families::Family;

/// What becomes of the old modules of a family.
enum Fate {
    /// Both readings agree, so the other rules cannot change a value.
    TakenAsModern,
    /// No rule may touch them, for these reasons.
    Held(Vec<Finding>),
    /// No other rule may touch them, unless the change among these is made.
    Upgraded(Vec<Proposal>),
}

impl Session<'_> {
    pub(super) fn legacy(&mut self) -> Result<(), Error> {
        let mut respelled = Respelled::default();
        let families = self.sort_and_respell(&mut respelled);

        let mut index = self.project.index();
        let mixed = families::mixed_files(&mut index, &families, &respelled);
        families.iter().flat_map(|family| &family.old).for_each(|&module| index.read_as_legacy(module, true));
        self.reviewer.begin("0.11 code", families.len());
        let unread_strays = holds::unread_strays(index.workspace);
        let decide = |family| {
            let fate = self.fate_of(&index, family, &respelled, &unread_strays);
            self.reviewer.advance();
            fate
        };
        let fates: Vec<Fate> = families.par_iter().map(decide).collect();

        let (mut proposals, mut modern, mut held, mut offered) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (family, fate) in families.iter().zip(fates) {
            let mut own = family.modern.clone();
            match fate {
                Fate::TakenAsModern => {
                    family.old.iter().for_each(|&module| index.read_as_legacy(module, false));
                    own.extend(family.old.iter().filter(|&&module| index.workspace.is_selected(module)));
                }
                Fate::Held(reasons) => {
                    proposals.extend(reasons.into_iter().map(Proposal::from));
                    held.extend(&family.old);
                }
                Fate::Upgraded(upgrade) => {
                    offered.extend(upgrade.iter().any(|proposal| !proposal.fix.is_empty()).then_some(&family.old));
                    proposals.extend(upgrade);
                }
            }
            modern.push(own);
        }
        if self.project.rules.has(&LEFTOVERS) {
            let unsettled: FxHashSet<FileId> = mixed.iter().map(|finding| finding.place.file).collect();
            let found = modern.par_iter().flat_map_iter(|modules| legacy::leftovers(&index, modules, &respelled));
            proposals.par_extend(found.filter(|proposal| !proposal.fix.files().any(|file| unsettled.contains(&file))));
        }
        let mut findings = mixed;
        findings.extend(families::overruled(&families));
        if self.project.rules.has(&UPGRADE) {
            findings.extend(terragrunt::errors(index.workspace));
        }
        drop(index);

        findings.into_iter().for_each(|finding| self.report(finding));
        let changed = self.settle(proposals, |_| false)?;
        let workspace = &mut self.project.workspace;
        respelled.keys().filter(|file| !changed.contains(file)).for_each(|&file| _ = workspace.file_mut(file).undo());
        let mut upgraded: Vec<ModuleId> = Vec::new();
        for modules in offered {
            let mut members = modules.iter().flat_map(|&module| &workspace.module(module).members);
            if members.any(|member| changed.contains(&member.file)) {
                upgraded.extend(modules)
            } else {
                held.extend(modules)
            }
        }
        held.into_iter().for_each(|module: ModuleId| self.held[module.index()] = true);
        if !upgraded.is_empty() {
            let notes = next_steps::notes(&self.project.index(), &upgraded);
            notes.into_iter().for_each(|note| self.report(note));
        }
        Ok(())
    }

    /// Sorts the modules by dialect, and gives the old ones their var files and trees to work on.
    fn sort_and_respell(&mut self, respelled: &mut Respelled) -> Vec<Family> {
        // Finding the calls parses the callers, which shows those of them that need respelling too.
        drop(self.project.index());
        let workspace = &mut self.project.workspace;
        let is_rejected =
            |file: &_| terragrunt::may_have_settings(file) && file.tree().is_err() || respell::is_rejected(file);
        respell::stage(workspace, respelled, is_rejected);
        let has_units = workspace.files().iter().any(terragrunt::may_have_settings);
        let passed = if has_units { terragrunt::var_files(&self.project.index()) } else { Vec::new() };
        for passed in passed {
            self.adopt(passed.file, passed.module);
        }

        let families = families::selected(&self.project, respelled);
        let old: FxHashSet<ModuleId> = families.iter().flat_map(|family| &family.old).copied().collect();
        if old.is_empty() {
            return families;
        }
        let workspace = &mut self.project.workspace;
        Scripts::read(workspace);
        // A variable with a reserved name is renamed in its README too.
        workspace.read_unread(
            |path, _| path.ends_with("README.md"),
            |text, _| RESERVED.iter().any(|name| text.contains(name)),
        );
        for (file, module) in families::stray_var_files(&self.project, &families) {
            self.adopt(file, module);
        }
        respell::stage(&mut self.project.workspace, respelled, |file| {
            !file.modules.is_empty() && file.modules.iter().all(|module| old.contains(module))
        });
        families
    }

    fn adopt(&mut self, var_file: FileId, module: ModuleId) {
        let workspace = &mut self.project.workspace;
        let file = workspace.file(var_file);
        if !file.modules.contains(&module) {
            let path = file.path.clone();
            workspace.add_member(module, var_file, &path);
        }
    }

    fn fate_of(&self, index: &Index, family: &Family, respelled: &Respelled, unread_strays: &[&File]) -> Fate {
        let (workspace, modules) = (index.workspace, &family.old);
        let Some(&first) = modules.iter().find(|&&module| workspace.is_selected(module)) else {
            return Fate::TakenAsModern;
        };
        if let Some(contradiction) = holds::raised_constraint(index, modules) {
            return Fate::Held(vec![contradiction]);
        }
        let upgrade = legacy::upgrade(index, modules, respelled);
        let evidence = upgrade.evidence();
        let mut files = modules.iter().flat_map(|&module| workspace.members(module, FileKind::Config));
        let is_legacy = family.is_decided
            || evidence.is_only_legacy
            // With one reading, the upgrade is right whichever Terraform the code is for.
            || evidence.is_outdated && evidence.differences.is_empty()
            || files.any(|file| respelled.get(&file.id).is_some_and(|respelling| !respelling.structure.is_empty()));
        if !is_legacy || !self.project.rules.has(&UPGRADE) {
            let hold = |&difference| Fate::Held(vec![holds::difference(index, first, difference, is_legacy)]);
            return evidence.differences.first().map_or(Fate::TakenAsModern, hold);
        }
        let reasons = holds::against_upgrade(index, first, modules, upgrade.obstacles(), unread_strays);
        if reasons.is_empty() {
            Fate::Upgraded(upgrade.into_proposals(index, modules, respelled))
        } else {
            Fate::Held(reasons)
        }
    }
}
