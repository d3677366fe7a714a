//! What a run says on standard error once it is done.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{brief, with_source};
use crate::cli::terminal::{BOLD, DIM, Terminal, inline, plural};
use crate::engine::{Preview, Reported};
use crate::rules::{Finding, Group};
use crate::{Plan, Severity};

const MAX_KINDS: usize = 20;

#[derive(Clone, Copy)]
pub enum Tense {
    Would,
    Did,
}

pub fn name_private_files(terminal: &Terminal, previews: &[Preview]) {
    const SHOWN: usize = 10;
    let mut private = previews.iter().filter(|preview| preview.is_private);
    for preview in private.by_ref().take(if terminal.is_verbose { usize::MAX } else { SHOWN }) {
        terminal.note(&format!("{} changes too; git ignores it, so it is not shown", terminal.path(preview.path())));
    }
    if let more @ 1.. = private.count() {
        terminal.note(&format!("{} not shown either; `--verbose` names them", plural(more, "more ignored file")));
    }
}

/// The reasons for types, the notes, and last the errors.
pub fn findings(terminal: &Terminal, plan: &Plan) {
    let sources = plan.sources();
    let with = |severity| plan.records.iter().filter(move |record| record.finding.severity == severity);
    let explained =
        || with(Severity::Change).filter(|record| !matches!(record.finding.rule.group, Group::Syntax | Group::Legacy));
    if !terminal.is_quiet && (terminal.is_verbose || explained().count() <= 30) {
        terminal.tell(&explained().map(|record| brief(terminal, &sources.diagnostic(record))).collect::<String>());
    }
    notes(terminal, plan);
    let (errors, width): (Vec<&Reported>, _) = (with(Severity::Error).collect(), terminal.width());
    terminal.tell(&abridged(terminal, &errors, "error", |record| {
        with_source(terminal, width, &sources.diagnostic(record))
    }));
}

pub fn notes(terminal: &Terminal, plan: &Plan) {
    let sources = plan.sources();
    let notes: Vec<&Reported> =
        plan.records.iter().filter(|record| record.finding.severity == Severity::Note && !terminal.is_quiet).collect();
    let (next_steps, notes): (Vec<_>, Vec<_>) = notes.into_iter().partition(|note| note.finding.is_next_step);
    let render = |record: &Reported| brief(terminal, &sources.diagnostic(record));
    terminal.tell(&abridged(terminal, &notes, "note", render));
    terminal.tell(&next_steps.into_iter().map(render).collect::<String>());
}

/// All of `records` if they are few, with a repeated note once. Otherwise the first of each kind, with a count of the rest.
fn abridged(terminal: &Terminal, records: &[&Reported], noun: &str, render: impl Fn(&Reported) -> String) -> String {
    let mut kinds = grouped(records, |finding| {
        let is_plain_note = finding.severity == Severity::Note && finding.related.is_empty();
        (&finding.message, &finding.help, (!is_plain_note).then_some(finding.place))
    });
    // The count takes two lines itself, so a repeat or two are listed.
    if terminal.is_verbose || records.len() <= room(terminal).min(kinds.len() + 2) {
        return records.iter().map(|record| render(record)).collect();
    }
    if kinds.len() > room(terminal) {
        kinds = grouped(records, |finding| {
            (finding.rule_name(), finding.topic.as_deref().or(finding.help.as_ref()).unwrap_or(&finding.message))
        });
        kinds.truncate(MAX_KINDS);
    }
    let example = |&(record, more): &(&Reported, usize)| match more {
        0 => render(record),
        _ => format!("{}\n  {DIM}and {more} more like it{DIM:#}\n", render(record).trim_end()),
    };
    let mut text: String = kinds.iter().map(example).collect();
    if kinds.len() < records.len() {
        text += &format!("`--verbose` lists all {}.\n", plural(records.len(), noun));
    }
    text
}

/// The first record with each key, and how many more have it.
fn grouped<'r, K: Eq + Hash>(records: &[&'r Reported], key: impl Fn(&'r Finding) -> K) -> Vec<(&'r Reported, usize)> {
    let mut groups: Vec<(&Reported, usize)> = Vec::new();
    let mut positions: FxHashMap<K, usize> = FxHashMap::default();
    for &record in records {
        let position = *positions.entry(key(&record.finding)).or_insert(groups.len());
        match groups.get_mut(position) {
            Some((_, more)) => *more += 1,
            None => groups.push((record, 0)),
        }
    }
    groups
}

/// How many findings of one severity are listed in full: fewer on a screen than in a log.
fn room(terminal: &Terminal) -> usize {
    if terminal.columns().is_some() { 10 } else { 30 }
}

/// A line for each rule that changed something, in the order in which they run.
fn changes_by_rule(plan: &Plan) -> String {
    let mut by_rule: FxHashMap<&str, Vec<&Reported>> = FxHashMap::default();
    for record in plan.records.iter().filter(|record| record.finding.severity == Severity::Change) {
        by_rule.entry(record.finding.rule_name()).or_default().push(record);
    }
    let mut by_rule: Vec<(&str, Vec<&Reported>)> = by_rule.into_iter().collect();
    by_rule.sort_by_key(|(name, changes)| (changes[0].finding.rule.position(), *name));

    let mut text = String::new();
    for (name, changes) in by_rule {
        let mut files: FxHashSet<_> = changes.iter().flat_map(|record| record.files.iter().copied()).collect();
        files.retain(|&file| plan.workspace.file(file).is_changed());
        let relocated: FxHashSet<_> = changes.iter().flat_map(|record| &record.relocated).collect();
        let only_edited = files.iter().filter(|&&file| !relocated.contains(&plan.workspace.file(file).path));
        let count = relocated.len() + only_edited.count();
        if count == 0 {
            continue;
        }
        let amount = if changes[0].finding.rule.counts_modules {
            let modules: FxHashSet<_> = files.iter().flat_map(|&file| &plan.workspace.file(file).modules).collect();
            plural(modules.len(), "module")
        } else {
            plural(changes.len(), "change")
        };
        text += &format!("  {:<20} {amount} in {}\n", inline(name), plural(count, "file"));
    }
    text
}

/// The changes by rule, and what is left.
pub fn summary(terminal: &Terminal, plan: &Plan, tense: Tense) {
    if terminal.is_quiet {
        return;
    }
    let mut text = changes_by_rule(plan);
    let errors = plan.records.iter().filter(|record| record.finding.severity == Severity::Error).count();
    let headline = match (plan.changed_files().count(), tense) {
        (0, _) if errors > 0 => "Nothing changed.".to_owned(),
        (0, _) => "Nothing to change.".to_owned(),
        (files, Tense::Would) => format!("Would change {}:", plural(files, "file")),
        (files, Tense::Did) => format!("Changed {}:", plural(files, "file")),
    };
    match plan.records.iter().filter(|record| record.is_suggestion).count() {
        0 => {}
        1 => text += "1 type can only be guessed: `--guess` writes it, and `-i` asks.\n",
        count => {
            text += &format!("{count} types can only be guessed: `--guess` writes them, and `-i` asks about each.\n")
        }
    }
    if errors > 0 {
        text += &format!("{} {} a person.\n", plural(errors, "error"), if errors == 1 { "needs" } else { "need" });
    }
    terminal.tell(&format!("{BOLD}{headline}{BOLD:#}\n{text}"));
}
