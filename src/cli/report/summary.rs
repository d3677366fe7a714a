//! What a run says on standard error once it is done.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{brief, with_source};
use crate::cli::terminal::{BOLD, DIM, Terminal, inline, plural};
use crate::engine::{Preview, Reported};
use crate::rules::Group;
use crate::{Plan, Severity};

const MAX_KINDS: usize = 20;

#[derive(Clone, Copy)]
pub enum Tense {
    Would,
    Did,
}

pub fn name_private_files(terminal: &Terminal, previews: &[Preview]) {
    for preview in previews.iter().filter(|preview| preview.is_private) {
        terminal.note(&format!("{} changes too; git ignores it, so it is not shown", terminal.path(preview.path())));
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
    terminal.tell(&abridged(terminal, &notes, "note", |record| brief(terminal, &sources.diagnostic(record))));
}

/// All of `records` if they are few. Otherwise the first of each kind, with a count of the rest.
fn abridged(terminal: &Terminal, records: &[&Reported], noun: &str, render: impl Fn(&Reported) -> String) -> String {
    if terminal.is_verbose || records.len() <= room(terminal) {
        return records.iter().map(|record| render(record)).collect();
    }
    let mut kinds: Vec<(&Reported, usize)> = Vec::new();
    let mut positions: FxHashMap<(&str, &str), usize> = FxHashMap::default();
    for record in records {
        let finding = &record.finding;
        let topic = finding.topic.as_ref().or(finding.help.as_ref()).unwrap_or(&finding.message);
        let position = *positions.entry((finding.rule_name(), topic)).or_insert(kinds.len());
        match kinds.get_mut(position) {
            Some((_, more)) => *more += 1,
            None => kinds.push((record, 0)),
        }
    }
    let example = |&(record, more): &(&Reported, usize)| match more {
        0 => render(record),
        _ => format!("{}\n  {DIM}and {more} more like it{DIM:#}\n", render(record).trim_end()),
    };
    kinds.iter().take(MAX_KINDS).map(example).collect::<String>()
        + &format!("`--verbose` lists all {}.\n", plural(records.len(), noun))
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
        let relocated = changes.iter().flat_map(|record| &record.relocated);
        let paths: FxHashSet<_> = files.iter().map(|&file| &plan.workspace.file(file).path).chain(relocated).collect();
        if paths.is_empty() {
            continue;
        }
        let amount = if changes[0].finding.rule.counts_modules {
            let modules: FxHashSet<_> = files.iter().flat_map(|&file| &plan.workspace.file(file).modules).collect();
            plural(modules.len(), "module")
        } else {
            plural(changes.len(), "change")
        };
        text += &format!("  {:<20} {amount} in {}\n", inline(name), plural(paths.len(), "file"));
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
        1 => text += "1 type is only suggested: `--guess` applies it, `-i` offers it.\n",
        count => text += &format!("{count} types are only suggested: `--guess` applies them, `-i` offers them.\n"),
    }
    if errors > 0 {
        text += &format!("{} {} a person.\n", plural(errors, "error"), if errors == 1 { "needs" } else { "need" });
    }
    terminal.tell(&format!("{BOLD}{headline}{BOLD:#}\n{text}"));
}
