//! Runs operations on instances, and makes proposals that do not get in each other's way.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::inputs::{Changed, Takers};
use super::members::{BY_HAND, Member};
use super::verdict::Verdict;
use super::workbench::Workbench;
use super::{Instance, Operation, reads};
use crate::analysis::Index;
use crate::analysis::Unit;
use crate::rules::{Edits, Finding, Fix, Proposal, Rule, Severity};
use crate::syntax::{FileId, Place, Span};

/// Changes that are made whole or not at all.
pub struct Job<'t, 'i, 'a> {
    pub tasks: Vec<Task<'t, 'i, 'a>>,
    /// What else belongs to it, such as the edit of a version. Its edits may lie inside the instances.
    pub fix: Fix,
    /// Notes that hold if it is done.
    pub remarks: Vec<Finding>,
    pub place: Place,
    /// What it does, in words that can follow "cannot".
    pub summary: String,
    /// What to say if it cannot be done.
    pub if_refused: String,
}

#[derive(Clone, Copy)]
pub struct Task<'t, 'i, 'a> {
    pub instance: &'t Instance<'i, 'a>,
    pub operations: &'t [Operation],
    /// What the module takes and gives afterwards, if that is known.
    pub signature: Option<&'t Signature>,
    /// Whether to write out the defaults that have changed.
    pub keeps_defaults: bool,
    /// How many of the last operations replace forms that still work. What stops one of them is only a note.
    pub optional: usize,
}

impl<'t, 'i, 'a> Task<'t, 'i, 'a> {
    pub fn new(instance: &'t Instance<'i, 'a>, operations: &'t [Operation]) -> Self {
        Self { instance, operations, signature: None, keeps_defaults: false, optional: 0 }
    }
}

#[derive(Default)]
pub struct Signature {
    /// Each variable, and whether it is required.
    pub variables: BTreeMap<String, bool>,
    pub outputs: Vec<String>,
}

/// Some jobs, run together.
struct Attempt<'t, 'i, 'a> {
    jobs: Vec<&'t Job<'t, 'i, 'a>>,
    fix: Fix,
    verdict: Verdict,
    /// The inputs of Terragrunt units that it changes, which other units may have too.
    changed_inputs: Vec<Changed<'t, 'i, 'a>>,
}

/// A proposal for each job that changes something or has something to say. Jobs that change the
/// same code, as when one moves an argument that reads the other's attribute, become one.
pub fn plan<'t, 'i, 'a>(index: &'i Index<'a>, rule: &'static Rule, jobs: &'t [Job<'t, 'i, 'a>]) -> Vec<Proposal> {
    let mut attempts: Vec<Attempt> = jobs.par_iter().map(|job| Attempt::run(index, rule, vec![job])).collect();
    while let Some(groups) = collisions(&attempts) {
        let mut by_group: BTreeMap<usize, Vec<Attempt>> = BTreeMap::new();
        attempts.into_iter().zip(groups).for_each(|(attempt, group)| by_group.entry(group).or_default().push(attempt));
        let join = |(_, mut group): (usize, Vec<Attempt<'t, 'i, 'a>>)| match group.len() {
            1 => group.remove(0),
            _ => Attempt::run(index, rule, group.into_iter().flat_map(|attempt| attempt.jobs).collect()),
        };
        attempts = by_group.into_par_iter().map(join).collect();
    }
    if attempts.iter().any(|attempt| !attempt.changed_inputs.is_empty()) {
        let takers = Takers::find(index);
        attempts.iter_mut().for_each(|attempt| takers.check(index, &attempt.changed_inputs, &mut attempt.verdict));
    }
    attempts.into_iter().flat_map(Attempt::into_proposals).collect()
}

/// One proposal with all of a job that can be done. Each operation that cannot is an error among its remarks.
pub fn plan_what_can_be_done<'t, 'i, 'a>(
    index: &'i Index<'a>,
    rule: &'static Rule,
    job: &'t Job<'t, 'i, 'a>,
) -> Proposal {
    let Attempt { fix, verdict, .. } = Attempt::run(index, rule, vec![job]);
    let remarks = [verdict.errors, verdict.remarks, job.remarks.clone()].concat();
    Proposal { remarks, ..Proposal::new(rule, job.place, job.summary.clone(), fix) }
}

/// For each attempt, the first of those that its edits meet, directly or not. `None` if none meet.
fn collisions(attempts: &[Attempt]) -> Option<Vec<usize>> {
    let mut spans: Vec<(FileId, Span, usize)> = Vec::new();
    for (number, attempt) in attempts.iter().enumerate().filter(|(_, attempt)| !attempt.verdict.is_refusal()) {
        spans.extend(attempt.fix.edits.iter().map(|(file, edit)| (*file, edit.span, number)));
    }
    spans.sort_unstable();
    let mut groups: Vec<usize> = (0..attempts.len()).collect();
    let leader = |groups: &[usize], mut number: usize| {
        while groups[number] != number {
            number = groups[number];
        }
        number
    };
    let (mut has_collision, mut widest) = (false, None::<(FileId, Span, usize)>);
    for (file, span, number) in spans {
        let met = widest
            .filter(|&(other_file, other, _)| other_file == file && (span.start() < other.end() || span == other));
        if let Some((_, _, other)) = met.filter(|&(_, _, other)| other != number) {
            let (a, b) = (leader(&groups, number), leader(&groups, other));
            groups[a.max(b)] = a.min(b);
            has_collision = true;
        }
        widest = met.filter(|(_, other, _)| other.end() >= span.end()).or(Some((file, span, number)));
    }
    has_collision.then(|| (0..attempts.len()).map(|number| leader(&groups, number)).collect())
}

impl<'t, 'i, 'a> Attempt<'t, 'i, 'a> {
    fn run(index: &'i Index<'a>, rule: &'static Rule, jobs: Vec<&'t Job<'t, 'i, 'a>>) -> Self {
        let tasks: Vec<&Task> = jobs.iter().flat_map(|job| &job.tasks).collect();
        let units: Vec<&Unit> = tasks.iter().filter_map(|task| task.instance.unit).collect();
        let mut seeds: Edits = jobs.iter().flat_map(|job| job.fix.edits.iter().cloned()).collect();
        let mut attempt = Self { jobs, fix: Fix::default(), verdict: Verdict::new(rule), changed_inputs: Vec::new() };
        for job in &attempt.jobs {
            attempt.fix.discards.extend_from_slice(&job.fix.discards);
            attempt.fix.operations.extend_from_slice(&job.fix.operations);
        }
        for task in &tasks {
            seeds.extend(reads::follow(index, task, &units, &mut attempt.verdict));
        }
        tidy(&mut seeds);
        let mut rewritten: FxHashMap<FileId, Vec<Span>> = FxHashMap::default();
        for task in tasks.into_iter().filter(|task| !task.operations.is_empty() || task.signature.is_some()) {
            let Some(mut bench) = Workbench::new(index, task, &seeds) else {
                attempt.verdict.refuse("two of the changes are in the same expression", task.instance.place(), BY_HAND);
                continue;
            };
            bench.run_all(&mut attempt.verdict);
            check_result(&bench, &mut attempt.verdict);
            for layer in bench.layers.into_iter().filter(|layer| layer.is_changed) {
                let edits = layer.scratch.edits(layer.origin.tree().text());
                if layer.origin != task.instance.block {
                    rewritten.entry(layer.origin.file()).or_default().push(layer.origin.span());
                    attempt.changed_inputs.extend(task.instance.unit.map(|_| Changed {
                        holder: layer.origin,
                        task,
                        edits: edits.clone(),
                    }));
                }
                attempt.fix.edits.extend(edits);
                attempt.fix.discards.extend(layer.scratch.discards);
            }
        }
        // The edits of a changed holder have the seeds in it among them.
        rewritten.values_mut().for_each(|spans| spans.sort_unstable());
        seeds.retain(|(file, edit)| {
            let spans = rewritten.get(file).map_or(&[][..], Vec::as_slice);
            let before = &spans[..spans.partition_point(|span| span.start() <= edit.span.start())];
            !before.last().is_some_and(|span| span.contains(edit.span))
        });
        attempt.fix.edits.append(&mut seeds);
        tidy(&mut attempt.fix.edits);
        attempt
    }

    fn into_proposals(self) -> Vec<Proposal> {
        let (rule, first, others) = (self.verdict.rule, self.jobs[0], &self.jobs[1..]);
        if self.verdict.is_refusal() {
            let error = self.verdict.into_error(first.place, first.if_refused.clone());
            let again = |job: &&Job| {
                Finding { place: job.place, message: job.if_refused.clone().into(), ..error.clone() }.into()
            };
            return self.jobs.iter().map(again).collect();
        }
        let mut remarks = self.verdict.remarks;
        if self.fix.is_empty() {
            return remarks.into_iter().map(Proposal::from).collect();
        }
        remarks.extend(self.jobs.iter().flat_map(|job| job.remarks.iter().cloned()));
        remarks.extend(others.iter().map(|job| Finding::new(rule, Severity::Change, job.place, job.summary.clone())));
        vec![Proposal { remarks, ..Proposal::new(rule, first.place, first.summary.clone(), self.fix) }]
    }
}

fn tidy(edits: &mut Edits) {
    edits.sort_by_key(|(file, edit)| (*file, edit.span));
    edits.dedup();
}

/// Checks a call's arguments against what the module takes, and notes the defaults that it relies on.
fn check_result(bench: &Workbench, verdict: &mut Verdict) {
    let instance = bench.instance();
    if !bench.relied_on.is_empty() {
        let names: Vec<String> = bench.relied_on.iter().map(|path| format!("`{path}`")).collect();
        let message = format!("{} relies on defaults that have changed: {}", instance.describe(), names.join(", "));
        let note = verdict.finding(Severity::Note, instance.place(), message);
        verdict.add(note.help("`--keep-defaults` writes out the old values"));
    }
    let Some(signature) = bench.task.signature else { return };
    // Terraform ignores inputs that it does not declare, and included files share many.
    for layer in
        bench.layers.iter().filter(|layer| instance.unit.is_none() || layer.origin.file() == instance.block.file())
    {
        for word in Member::all(layer.scratch.holder()).into_iter().map(Member::word) {
            let name = word.name();
            if !instance.is_meta(name)
                && !signature.variables.contains_key(name)
                && !verdict.has_reason_at(bench.place_of(word))
            {
                let help = "remove or replace the argument, then bump again";
                verdict.refuse(format!("the new version has no variable `{name}`"), bench.place_of(word), help);
            }
        }
    }
    let required = signature.variables.iter().filter(|&(_, &is_required)| is_required && instance.opaque.is_empty());
    let missing: Vec<String> = required
        .filter(|(name, _)| bench.layers_with(name).is_empty() && instance.setting(name).is_none())
        .map(|(name, _)| format!("`{name}`"))
        .collect();
    if !missing.is_empty() && !verdict.has_reason_at(instance.place()) {
        let help = "add what is required with `tfmigrate edit --default`, then bump again";
        verdict.refuse(format!("the new version requires {}", missing.join(", ")), instance.place(), help);
    }
}
