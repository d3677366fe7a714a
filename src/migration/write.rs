//! Writes a migration file.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use crate::analysis::SymbolKind;
use crate::syntax::literal::quote;
use crate::workspace::version::Version;
use crate::workspace::{FileKind, Workspace};

/// The text of a migration file, as it is put together.
#[derive(Default)]
pub struct Draft(String);

impl Draft {
    pub fn for_release(version: &Version, source: Option<&str>) -> Self {
        let version = quote(&version.to_string());
        Self(source.map_or_else(
            || format!("version = {version}\n"),
            |source| format!("source  = {}\nversion = {version}\n", quote(source)),
        ))
    }

    /// Adds a rename. One that is in doubt is commented out, under the reason.
    pub fn rename(&mut self, kind: SymbolKind, module: &str, from: &str, to: &str, doubt: Option<&str>) {
        let arguments = match (quote(from), quote(to)) {
            (from, to) if module == "." => format!("  from = {from}\n  to   = {to}"),
            (from, to) => format!("  module = {}\n  from   = {from}\n  to     = {to}", quote(module)),
        };
        let block = format!("rename \"{}\" {{\n{arguments}\n}}", kind.keyword());
        let block =
            doubt.map_or_else(|| block.clone(), |doubt| format!("# {doubt}\n# {}", block.replace('\n', "\n# ")));
        let gap = if self.0.is_empty() { "" } else { "\n" };
        let _ = writeln!(self.0, "{gap}{block}");
    }

    pub fn finish(self) -> String {
        self.0
    }
}

/// A path in `base/migrations` that sorts after every migration of the tree.
pub fn next_path(workspace: &Workspace, base: &Path, subject: &str) -> PathBuf {
    let last = workspace
        .files_of(FileKind::Migration)
        .filter_map(|file| file.path.file_name()?.to_str())
        .max()
        .unwrap_or("0000");
    let digits = &last[..last.find(|c: char| !c.is_ascii_digit()).unwrap_or(last.len())];
    let next =
        digits.parse::<u64>().ok().map(|number| format!("{:0width$}", number.saturating_add(1), width = digits.len()));
    let prefix = next
        .filter(|next| next.as_str() > last)
        .unwrap_or_else(|| format!("{}_", last.trim_end_matches(".migration.hcl")));
    let subject: String =
        subject.chars().take(60).map(|c| if c.is_alphanumeric() || c == '.' { c } else { '-' }).collect();
    base.join("migrations").join(format!("{prefix}-{subject}.migration.hcl"))
}
