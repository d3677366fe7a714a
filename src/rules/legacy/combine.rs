//! Puts together the outcomes for modules that may share files.

use rustc_hash::FxHashMap;

use super::draft::Outcome;
use super::evidence::Evidence;
use crate::analysis::Index;
use crate::rules::{Edits, Finding, Rule, Severity};
use crate::syntax::{Edit, FileId, Place};
use crate::workspace::ModuleId;

#[derive(Default)]
pub struct Combined {
    /// Edits that each stay within one top-level block.
    pub edits: Edits,
    /// For each module, the edits that belong together across blocks and files.
    pub spanning: Vec<Edits>,
    pub findings: Vec<Finding>,
    pub obstacles: Vec<Finding>,
    pub evidence: Evidence,
}

pub fn combine(rule: &'static Rule, index: &Index, modules: &[ModuleId], outcomes: Vec<Outcome>) -> Combined {
    let mut all = Combined::default();
    let mut agreed: FxHashMap<FileId, Vec<Edit>> = FxHashMap::default();
    let is_shared = |file: FileId| index.workspace.file(file).modules.len() > 1;
    for (&module, outcome) in modules.iter().zip(outcomes) {
        all.findings.extend(outcome.findings);
        all.obstacles.extend(outcome.obstacles);
        all.spanning.push(outcome.spanning);
        all.evidence.add(outcome.evidence);

        let mut shared: FxHashMap<FileId, Vec<Edit>> = FxHashMap::default();
        for (file, edit) in outcome.edits {
            if is_shared(file) { shared.entry(file).or_default().push(edit) } else { all.edits.push((file, edit)) }
        }
        let files = index.workspace.module(module).members.iter().map(|member| member.file);
        for file in files.filter(|&file| is_shared(file)) {
            let edits = shared.remove(&file).unwrap_or_default();
            match agreed.get(&file) {
                Some(earlier) => all.obstacles.extend(disagreement(rule, file, earlier, &edits)),
                None => {
                    all.edits.extend(edits.iter().map(|edit| (file, edit.clone())));
                    agreed.insert(file, edits);
                }
            }
        }
    }
    all
}

fn disagreement(rule: &'static Rule, file: FileId, earlier: &[Edit], edits: &[Edit]) -> Option<Finding> {
    let same = earlier.iter().zip(edits).take_while(|(a, b)| a == b).count();
    let span = [earlier, edits].into_iter().filter_map(|edits| Some(edits.get(same)?.span)).min()?;
    let message = "the modules that share this file need different changes here";
    let finding = Finding::new(rule, Severity::Error, Place { file, span }, message);
    Some(finding.help("replace the links to it with copies, then run again"))
}
