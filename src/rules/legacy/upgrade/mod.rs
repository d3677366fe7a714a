//! The walk over 0.11 code. Each file here covers one family of differences between the two languages.

mod arithmetic;
mod coerce;
mod configuration;
mod expression;
mod functions;
mod ignore_changes;
mod lists;
mod operators;
mod outputs;
mod provisioners;
mod sets;
mod stringify;
mod traversals;
mod variables;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::combine::{Combined, combine};
use super::draft::Outcome;
use super::evidence::Evidence;
use super::{CHUNK, Respelled, UPGRADE};
use crate::analysis::{Index, Site, SymbolKind, Values};
use crate::rules::{FileOperation, Finding, Fix, Proposal, Severity};
use crate::syntax::{Edit, FileId, Grammar, Node, Place, Role, hcl1};
use crate::workspace::{Fault, File, FileKind, ModuleId};
use configuration::Walker;

/// The upgrade of some modules of one family.
pub struct Upgrade(Combined);

/// Upgrades `modules`, which the index must read as 0.11.
pub fn upgrade(index: &Index, modules: &[ModuleId], respelled: &Respelled) -> Upgrade {
    // A use may need a value, perhaps in another module, to be the string that it was in 0.11.
    // That changes what other uses see, so those modules are read again until none asks for more.
    let mut stringified: FxHashSet<Node> = FxHashSet::default();
    let mut suspicions: Vec<Finding> = Vec::new();
    let sensitive = &outputs::sensitive_values(index, modules);
    let mut outcomes: FxHashMap<ModuleId, Outcome> = FxHashMap::default();
    let mut pending = modules.to_vec();
    while !pending.is_empty() {
        let walk_all = |modules: &[ModuleId]| {
            let values = Values::with_strings(index, stringified.clone());
            let mut walker = Walker { values, respelled, sensitive, traced: Default::default() };
            modules.iter().map(|&module| configuration::walk(&mut walker, module)).collect::<Vec<_>>()
        };
        let walked: Vec<Outcome> = pending.par_chunks(CHUNK.max(pending.len() / 16)).flat_map_iter(walk_all).collect();
        let mut added = FxHashSet::default();
        for (&module, mut outcome) in pending.iter().zip(walked) {
            added.extend(outcome.to_stringify.drain(..).filter(|&node| stringified.insert(node)));
            suspicions.append(&mut outcome.suspicions);
            outcomes.insert(module, outcome);
        }
        pending = affected_by(index, modules, added);
    }
    let outcomes = modules.iter().filter_map(|module| outcomes.remove(module)).collect();
    let mut combined = combine(&UPGRADE, index, modules, outcomes);
    combined.findings.append(&mut suspicions);
    Upgrade(combined)
}

/// Those of `modules` that may see a difference once `nodes` are strings: their own, if nothing that
/// leaves those is made from one, and else all.
fn affected_by<'a>(index: &Index<'a>, modules: &[ModuleId], nodes: FxHashSet<Node<'a>>) -> Vec<ModuleId> {
    let homes: FxHashSet<ModuleId> = nodes.iter().flat_map(|&node| index.sharers(node)).copied().collect();
    let is_given = |node: &Node| {
        index.workspace.file(node.file()).kind != FileKind::Config || node.top_level().name() == "variable"
    };
    if nodes.iter().any(is_given) {
        return modules.to_vec();
    }
    let values = Values::with_strings(index, nodes);
    for &module in &homes {
        let scope = index.scope(module);
        let exits = scope.symbols(SymbolKind::Output).chain(scope.symbols(SymbolKind::Module));
        for entry in exits.flat_map(|exit| scope.declarations(exit)).flat_map(|block| block.entries()) {
            values.of(Site::new(module, entry.value()));
        }
    }
    modules.iter().copied().filter(|module| values.has_met_stringified() || homes.contains(module)).collect()
}

impl Upgrade {
    pub fn evidence(&self) -> &Evidence {
        &self.0.evidence
    }

    /// What must be seen to before the upgrade can be made.
    pub fn obstacles(&self) -> &[Finding] {
        &self.0.obstacles
    }

    /// One change for all of `modules`, or only findings if there is nothing to change.
    pub fn into_proposals(self, index: &Index, modules: &[ModuleId], respelled: &Respelled) -> Vec<Proposal> {
        let Combined { mut edits, spanning, findings: mut remarks, .. } = self.0;
        let workspace = index.workspace;
        edits.extend(spanning.into_iter().flatten());
        let mut fix = Fix::from(edits);
        let edited: FxHashSet<FileId> = fix.files().collect();
        let members = modules.iter().flat_map(|&module| &workspace.module(module).members);
        let mut files: Vec<&File> = members.map(|member| workspace.file(member.file)).collect();
        files.sort_by_key(|file| file.id);
        files.dedup_by_key(|file| file.id);
        for file in &files {
            if respelled.contains_key(&file.id) {
                fix.adopts.push(file.id);
            }
            if let Some((operation, note)) = with_json_name(index, file) {
                fix.adopts.push(file.id);
                fix.operations.push(operation);
                remarks.push(note);
            }
        }
        let was_formatted = |file: &&File| {
            (edited.contains(&file.id) || respelled.contains_key(&file.id))
                && file.grammar == Grammar::Hcl
                && hcl1::is_formatted(file.original())
        };
        fix.reformats = files.into_par_iter().filter(was_formatted).map(|file| file.id).collect();
        for &file in &fix.reformats {
            fix.edits.extend(quoted_labels(workspace.file(file)).into_iter().map(|edit| (file, edit)));
        }

        let first_edit = fix.edits.first().map(|(file, edit)| Place { file: *file, span: edit.span });
        let Some(place) = first_edit.or(fix.adopts.first().copied().map(Place::start_of)) else {
            return remarks.into_iter().map(Proposal::from).collect();
        };
        let first = workspace.describe(workspace.file(place.file).modules.first().copied().unwrap_or(modules[0]));
        let message = match modules.len() - 1 {
            0 => format!("upgrade {first} from Terraform 0.11"),
            1 => format!("upgrade {first} and the module connected to it from Terraform 0.11"),
            others => format!("upgrade {first} and the {others} modules connected to it from Terraform 0.11"),
        };
        vec![Proposal { remarks, ..Proposal::new(&UPGRADE, place, message, fix) }]
    }
}

/// Today's `terraform fmt` puts the labels of blocks in quotes.
fn quoted_labels(file: &File) -> Vec<Edit> {
    let Some(tree) = file.tree().ok().filter(|_| file.kind == FileKind::Config) else { return Vec::new() };
    let mut edits = Vec::new();
    for block in tree.root().entries() {
        let nested = block.entries().filter(|nested| matches!(nested.name(), "provisioner" | "backend"));
        for label in nested.chain([block]).flat_map(|block| block.all(Role::Label)) {
            if !label.text().starts_with('"') {
                edits.extend([Edit::insert(label.span().start(), "\""), Edit::insert(label.span().end(), "\"")]);
            }
        }
    }
    edits
}

/// 0.11 told JSON by its content. Today a file needs `.json` in its name.
fn with_json_name(index: &Index, file: &File) -> Option<(FileOperation, Finding)> {
    let mut to = file.path.clone().into_os_string();
    to.push(".json");
    let is_movable = matches!(file.fault(), Some(Fault::Json))
        && file.tree().is_ok()
        && file.protection.is_none()
        // A link to it would lead nowhere.
        && file.modules.iter().all(|&module| file.path.starts_with(&index.workspace.module(module).dir))
        && index.workspace.file_at(to.as_ref()).is_none();
    let note = || {
        let message = "this file holds JSON, so `.json` is added to its name";
        let note = Finding::new(&UPGRADE, Severity::Note, Place::start_of(file.id), message);
        note.help("change any script that names it or writes it")
    };
    is_movable.then(|| (FileOperation::Move { from: file.path.clone(), to: to.into() }, note()))
}
