//! The upgrade from Terraform 0.11.
//!
//! [`Rewriter`] walks one module. Its methods are spread over the files of this folder, each of
//! which covers one family of differences between the two languages.

mod blocks;
mod coerce;
mod dynamic;
mod expression;
mod functions;
mod lists;
mod maps;
mod names;
mod operators;
mod outputs;
mod provisioners;
mod references;
mod rewriter;
mod settings;
mod stringify;
mod variables;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edits, Finding, Fix, Group, Proposal, Rule, Severity};
use crate::analysis::dialect::FIRST_MODERN;
use crate::analysis::{Index, Values};
use crate::syntax::hcl1::Respelling;
use crate::syntax::{Edit, FileId, Node, Place, Span};
use crate::workspace::{FileKind, ModuleId, version};
use rewriter::{Rewrite, Rewriter};

pub static UPGRADE: Rule = Rule {
    name: "upgrade",
    group: Group::Legacy,
    summary: "Upgrade Terraform 0.11 code, keeping every value",
    explanation: "Rewrites all that 0.12 changed, the silent differences as well as the errors: lists that were spliced, \
        booleans that were \"1\" and \"0\", loose equality, integer division, escapes, maps written as blocks, remote \
        state, counted resources and version constraints. Modules that call each other run under one binary, so they \
        are upgraded together, as one change.",
    before: "variable \"public\" {\n  default = true\n}\n\nresource \"aws_eip\" \"web\" {\n  count = \"${var.public}\"\n\n  tags {\n    Name = \"web\"\n  }\n}\n",
    after: "variable \"public\" {\n  type    = bool\n  default = true\n}\n\nresource \"aws_eip\" \"web\" {\n  count = var.public ? 1 : 0\n\n  tags = {\n    Name = \"web\"\n  }\n}\n",
    flags: "--from 0.11",
    counts_modules: true,
    ..Rule::DEFAULT
};

pub static LEFTOVERS: Rule = Rule {
    name: "leftovers",
    group: Group::Legacy,
    summary: "Finish a half-done upgrade",
    explanation: "In code that already runs on 0.12 or later, fixes the 0.11 constructs that current Terraform rejects, \
        and moves `version` out of `provider` blocks. Anything that is valid today keeps today's meaning.",
    before: "data \"terraform_remote_state\" \"net\" {\n  backend = \"local\"\n}\n\noutput \"vpc\" {\n  value = data.terraform_remote_state.net.vpc_id\n}\n",
    after: "data \"terraform_remote_state\" \"net\" {\n  backend = \"local\"\n}\n\noutput \"vpc\" {\n  value = data.terraform_remote_state.net.outputs.vpc_id\n}\n",
    is_minor: true,
    ..Rule::DEFAULT
};

/// The files whose 0.11 spelling has been replaced, with what was done to each.
pub type Respelled = FxHashMap<FileId, Respelling>;

/// The upgrade of some modules of one family.
#[derive(Default)]
pub struct Upgrade {
    /// Edits that each stay within one top-level block.
    local: Edits,
    /// For each module, the edits that belong together across blocks and files.
    spanning: Vec<Edits>,
    pub remarks: Vec<Finding>,
    /// What must be seen to before the upgrade can be made.
    pub obstacles: Vec<Finding>,
    /// The code that today's Terraform accepts but reads differently, and how.
    pub differences: Vec<(&'static str, Place)>,
    /// Whether some of the code works only on 0.11.
    pub proves_legacy: bool,
}

/// Upgrades `modules`, which the index must read as 0.11.
pub fn upgrade(index: &Index, modules: &[ModuleId], respelled: &Respelled) -> Upgrade {
    // A use may need a value, perhaps in another module, to be the string that it was in 0.11.
    // That changes what other uses see, so the modules are read again until none asks for more.
    let mut stringified: FxHashSet<Node> = FxHashSet::default();
    let mut suspicions: Vec<Finding> = Vec::new();
    loop {
        let rewrite_all = |modules: &[ModuleId]| {
            let values = Values::with_strings(index, stringified.clone());
            modules.iter().map(|&module| Rewriter::run(&values, module, respelled)).collect::<Vec<_>>()
        };
        let mut rewrites: Vec<Rewrite> =
            modules.par_chunks(CHUNK.max(modules.len() / 16)).flat_map_iter(rewrite_all).collect();
        let known = stringified.len();
        for rewrite in &mut rewrites {
            stringified.extend(rewrite.to_stringify.drain(..));
            suspicions.append(&mut rewrite.suspicions);
        }
        if stringified.len() == known {
            let mut upgrade = merge(index, rewrites);
            upgrade.remarks.append(&mut suspicions);
            return upgrade;
        }
    }
}

/// Modules that share one cache of values. It is fixed so that results never depend on the machine.
const CHUNK: usize = 16;

/// Fixes what current Terraform rejects in modules that are otherwise modern.
pub fn leftovers(index: &Index, modules: &[ModuleId], respelled: &Respelled) -> Vec<Proposal> {
    let rewrite_all = |modules: &[ModuleId]| {
        let values = Values::new(index);
        modules.iter().map(|&module| Rewriter::run(&values, module, respelled)).collect::<Vec<_>>()
    };
    let mut found = merge(index, modules.par_chunks(CHUNK).flat_map_iter(rewrite_all).collect());
    if !found.obstacles.is_empty() {
        return found.obstacles.into_iter().map(|obstacle| Finding { rule: &LEFTOVERS, ..obstacle }.into()).collect();
    }
    let block_of = |(file, edit): &(FileId, Edit)| {
        let tree =
            index.workspace.file(*file).tree().ok().filter(|_| index.workspace.file(*file).kind == FileKind::Config);
        (*file, tree.and_then(|tree| tree.node_at(edit.span.start())).map(|node| node.top_level().span()))
    };
    let propose = |fix: &[(FileId, Edit)], message| {
        let (file, edit) = fix.first()?;
        let place = Place { file: *file, span: edit.span };
        Some(Proposal::new(&LEFTOVERS, place, message, Fix::from(fix.to_vec()).splittable()))
    };
    found.local.sort_by_key(|(file, edit)| (*file, edit.span));
    let files =
        modules.iter().flat_map(|&module| &index.workspace.module(module).members).filter(|_| !respelled.is_empty());
    let respellings = files.filter_map(|member| {
        let respelling = respelled.get(&member.file)?;
        let first = respelling.structure.iter().chain(&respelling.literals).map(|edit| edit.span).min()?;
        let span = Span::at(index.workspace.file(member.file).to_current(first).start());
        let fix = Fix { adopts: vec![member.file], ..Fix::default() }.splittable();
        Some(Proposal::new(&LEFTOVERS, Place { file: member.file, span }, "only 0.11 can parse this", fix))
    });
    let local = found
        .local
        .chunk_by(|a, b| block_of(a) == block_of(b))
        .filter_map(|fix| propose(fix, "current Terraform rejects this 0.11 construct"));
    let spanning = found
        .spanning
        .iter()
        .filter_map(|fix| propose(fix, "this module declares its providers or variables as 0.11 did"));
    respellings.chain(local).chain(spanning).chain(found.remarks.into_iter().map(Proposal::from)).collect()
}

fn merge(index: &Index, rewrites: Vec<Rewrite>) -> Upgrade {
    let mut upgrade = Upgrade::default();
    let mut shared: FxHashMap<FileId, Vec<Edit>> = FxHashMap::default();
    for mut rewrite in rewrites {
        upgrade.remarks.append(&mut rewrite.findings);
        upgrade.obstacles.append(&mut rewrite.obstacles);
        upgrade.spanning.push(rewrite.elsewhere);
        upgrade.differences.append(&mut rewrite.differences);
        upgrade.proves_legacy |= rewrite.proves_legacy;
        for (file, edits) in rewrite.files {
            match shared.get(&file) {
                Some(earlier) if *earlier == edits => {}
                Some(earlier) => {
                    let odd = edits.iter().chain(earlier).find(|edit| !earlier.contains(edit) || !edits.contains(edit));
                    let place = Place { file, span: odd.map(|edit| edit.span).unwrap_or_default() };
                    let finding = Finding::new(
                        &UPGRADE,
                        Severity::Error,
                        place,
                        "the modules that share this file need different changes here",
                    );
                    upgrade.obstacles.push(finding.help("replace the links to it with copies, then run again"));
                }
                None => {
                    if index.workspace.file(file).modules.len() > 1 {
                        shared.insert(file, edits.clone());
                    }
                    upgrade.local.extend(edits.into_iter().map(|edit| (file, edit)));
                }
            }
        }
    }
    upgrade
}

impl Upgrade {
    /// One change for all of `modules`, or only findings if there is nothing to change.
    pub fn into_proposals(mut self, index: &Index, modules: &[ModuleId], respelled: &Respelled) -> Vec<Proposal> {
        self.local.extend(self.spanning.into_iter().flatten());
        // A respelled file is part of the change even if it needs nothing more.
        let files = modules.iter().flat_map(|&module| &index.workspace.module(module).members);
        let adopts: Vec<FileId> = files.map(|member| member.file).filter(|file| respelled.contains_key(file)).collect();
        let first_edit = self.local.first().map(|(file, edit)| Place { file: *file, span: edit.span });
        let Some(place) = first_edit.or(adopts.first().copied().map(Place::start_of)) else {
            return self.remarks.into_iter().map(Proposal::from).collect();
        };
        let pins = modules.iter().filter_map(|&module| index.workspace.module(module).version_pin);
        let old_pins = pins.filter(|&file| {
            version::pinned(index.workspace.file(file).text()).is_some_and(|pinned| pinned < FIRST_MODERN)
        });
        let note = |file| {
            Finding::new(
                &UPGRADE,
                Severity::Note,
                Place::start_of(file),
                "this names a Terraform that cannot run the upgraded code",
            )
            .help("change it as you step the state forward")
        };
        self.remarks.extend(old_pins.map(note));
        let first = index.workspace.describe(index.workspace.file(place.file).modules[0]);
        let message = match modules.len() - 1 {
            0 => format!("upgrade {first} from Terraform 0.11"),
            1 => format!("upgrade {first} and the module joined to it from Terraform 0.11"),
            others => format!("upgrade {first} and the {others} modules joined to it from Terraform 0.11"),
        };
        let fix = Fix { adopts, ..self.local.into() };
        vec![Proposal { remarks: self.remarks, ..Proposal::new(&UPGRADE, place, message, fix) }]
    }
}
