//! What a run says on standard error once it is done.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{brief, with_source};
use crate::cli::terminal::{BOLD, DIM, Terminal, plural};
use crate::engine::{Preview, Record};
use crate::rules::{self, Group};
use crate::{Plan, Severity};

const MAX_KINDS: usize = 20;

#[derive(Clone, Copy)]
pub enum Tense {
    Would,
    Did,
}

pub fn name_private_files(terminal: &Terminal, previews: &[Preview]) {
    for preview in previews.iter().filter(|preview| preview.file.is_private) {
        terminal
            .note(&format!("{} changes too; git ignores it, so it is not shown", terminal.path(&preview.file.path)));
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
    let (errors, width): (Vec<&Record>, _) = (with(Severity::Error).collect(), terminal.width());
    terminal.tell(&abridged(terminal, &errors, "error", |record| {
        with_source(terminal, width, &sources.diagnostic(record))
    }));
}

pub fn notes(terminal: &Terminal, plan: &Plan) {
    let sources = plan.sources();
    let notes: Vec<&Record> =
        plan.records.iter().filter(|record| record.finding.severity == Severity::Note && !terminal.is_quiet).collect();
    terminal.tell(&abridged(terminal, &notes, "note", |record| brief(terminal, &sources.diagnostic(record))));
}

/// All of `records` if they are few. Otherwise the first of each kind, with a count of the rest.
fn abridged(terminal: &Terminal, records: &[&Record], noun: &str, render: impl Fn(&Record) -> String) -> String {
    if terminal.is_verbose || records.len() <= room(terminal) {
        return records.iter().map(|record| render(record)).collect();
    }
    let mut kinds: Vec<(&Record, usize)> = Vec::new();
    let mut positions: FxHashMap<String, usize> = FxHashMap::default();
    for record in records {
        // Names are in backquotes, and the words around them make the kind. Each rollout is its own.
        let finding = &record.finding;
        let rollout = finding.help.as_deref().filter(|help| help.contains('\n')).unwrap_or_default();
        let position =
            *positions.entry(finding.message.split('`').step_by(2).chain([rollout]).collect()).or_insert(kinds.len());
        match kinds.get_mut(position) {
            Some((_, more)) => *more += 1,
            None => kinds.push((record, 0)),
        }
    }
    let example = |&(record, more): &(&Record, usize)| match more {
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

/// The changes by rule, and what is left.
pub fn summary(terminal: &Terminal, plan: &Plan, tense: Tense) {
    if terminal.is_quiet {
        return;
    }
    let mut text = String::new();
    for rule in rules::all().chain([&rules::bump::RULE]) {
        let changes = || {
            plan.records
                .iter()
                .filter(|record| record.finding.rule == rule && record.finding.severity == Severity::Change)
        };
        let files: FxHashSet<_> = changes()
            .flat_map(|record| &record.files)
            .filter(|&&file| plan.workspace.file(file).is_changed())
            .collect();
        if !files.is_empty() {
            // An upgrade is one change, however much it does.
            let modules =
                || files.iter().flat_map(|&&file| &plan.workspace.file(file).modules).collect::<FxHashSet<_>>().len();
            let amount = if rule == &rules::legacy::UPGRADE {
                plural(modules(), "module")
            } else {
                plural(changes().count(), "change")
            };
            text += &format!("  {:<20} {amount} in {}\n", rule.name, plural(files.len(), "file"));
        }
    }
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
