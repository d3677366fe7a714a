//! What a run says on standard error once it is done.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{brief, with_source};
use crate::cli::terminal::{BOLD, Terminal, plural};
use crate::engine::Preview;
use crate::rules::{self, Group};
use crate::{Plan, Severity};

/// More findings of one kind than this are counted, not listed.
const MAX_ERRORS: usize = 20;
const MAX_LINES: usize = 30;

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
    if !terminal.is_quiet && (terminal.is_verbose || explained().count() <= MAX_LINES) {
        terminal.tell(&explained().map(|record| brief(terminal, &sources.diagnostic(record))).collect::<String>());
    }
    notes(terminal, plan);
    let (shown, width) = (if terminal.is_verbose { usize::MAX } else { MAX_ERRORS }, terminal.width());
    terminal.tell(
        &with(Severity::Error)
            .take(shown)
            .map(|record| with_source(terminal, width, &sources.diagnostic(record)))
            .collect::<String>(),
    );
    if let Some(more) = with(Severity::Error).count().checked_sub(shown).filter(|&more| more > 0) {
        terminal.tell(&format!("and {}; `--verbose` shows them\n", plural(more, "more error")));
    }
}

pub fn notes(terminal: &Terminal, plan: &Plan) {
    let sources = plan.sources();
    let mut by_rule: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for record in plan.records.iter().filter(|record| record.finding.severity == Severity::Note && !terminal.is_quiet) {
        by_rule.entry(record.finding.rule.name).or_default().push(record);
    }
    for (rule, records) in by_rule {
        // The steps of a rollout are never cut.
        if terminal.is_verbose || records.len() <= MAX_LINES || records[0].finding.rule.group == Group::Migrations {
            terminal
                .tell(&records.iter().map(|record| brief(terminal, &sources.diagnostic(record))).collect::<String>());
        } else {
            terminal.note(&format!("{} from `{rule}`; `--verbose` lists them", plural(records.len(), "note")));
        }
    }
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
            text += &format!(
                "  {:<20} {} in {}\n",
                rule.name,
                plural(changes().count(), "change"),
                plural(files.len(), "file")
            );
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
