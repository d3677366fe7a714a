//! Counts of findings, by rule and by folder.

use std::cmp::Reverse;
use std::fmt::Write;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::severity_name;
use crate::cli::terminal::{BOLD, DIM, Terminal, inline, plural};
use crate::engine::Reported;
use crate::{Plan, Severity};

/// How many folders an overview names.
const MAX_FOLDERS: usize = 8;

/// A line for each rule and severity, the most frequent first.
pub fn statistics<'r>(records: impl IntoIterator<Item = &'r Reported>) -> String {
    let mut counts: FxHashMap<(&str, &str, &str), usize> = FxHashMap::default();
    for Reported { finding, .. } in records {
        *counts.entry((finding.rule_name(), severity_name(finding.severity), finding.rule_summary())).or_default() += 1;
    }
    let mut rows: Vec<_> = counts.into_iter().collect();
    rows.sort_by_key(|&(key, count)| (Reverse(count), key));

    let name_width = rows.iter().map(|((name, ..), _)| name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for ((name, severity, summary), count) in rows {
        let (name, summary) = (inline(name), inline(summary));
        let _ = writeln!(text, "{count:>6}  {severity:<6}  {name:<name_width$}  {DIM}{summary}{DIM:#}");
    }
    text
}

/// What stands above a diff or report that is longer than the screen.
pub fn overview(terminal: &Terminal, plan: &Plan) -> String {
    let records = || plan.records.iter().filter(|record| record.finding.severity != Severity::Note);
    let dirs: Vec<&Path> = records().map(|record| plan.workspace.file(record.finding.place.file).dir()).collect();
    let mut text = format!("{BOLD}By rule:{BOLD:#}\n{}", statistics(records()));

    let folders = by_folder(&dirs);
    if folders.len() > 1 {
        let _ = writeln!(text, "{BOLD}By folder:{BOLD:#}");
        for (folder, count) in folders.iter().take(MAX_FOLDERS) {
            let _ = writeln!(text, "{count:>6}  {}", inline(&terminal.path(folder)));
        }
        if let Some(rest @ [_, ..]) = folders.get(MAX_FOLDERS..) {
            let count: usize = rest.iter().map(|(_, count)| count).sum();
            let _ = writeln!(text, "{count:>6}  {DIM}in {}{DIM:#}", plural(rest.len(), "other folder"));
        }
    }
    text + "\n"
}

/// Counts `dirs` at the first depth at which no one folder holds nearly all of them. The largest count is first.
fn by_folder<'p>(dirs: &[&'p Path]) -> Vec<(&'p Path, usize)> {
    let deepest = dirs.iter().map(|dir| dir.iter().count()).max().unwrap_or(0);
    let mut rows = Vec::new();
    for depth in 1..=deepest {
        let mut counts: FxHashMap<&Path, usize> = FxHashMap::default();
        for dir in dirs {
            let above = dir.ancestors().nth(dir.iter().count().saturating_sub(depth));
            *counts.entry(above.unwrap_or(dir)).or_default() += 1;
        }
        rows = counts.into_iter().collect();
        rows.sort_by_key(|&(folder, count)| (Reverse(count), folder));
        if rows[0].1 * 10 < dirs.len() * 9 {
            break;
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_holds_nearly_everything_is_opened() {
        let mut dirs = vec![Path::new("/r/docs")];
        dirs.extend([Path::new("/r/live/a/x"); 6]);
        dirs.extend([Path::new("/r/live/b/x"); 4]);
        let rows: Vec<_> = by_folder(&dirs).into_iter().map(|(dir, count)| (dir.to_str().unwrap(), count)).collect();
        assert_eq!(rows, [("/r/live/a", 6), ("/r/live/b", 4), ("/r/docs", 1)]);
    }
}
