//! Writes a migration file.

use std::path::{Path, PathBuf};

use crate::analysis::SymbolKind;
use crate::syntax::{Code, Entry};
use crate::workspace::version::Version;
use crate::workspace::{FileKind, Workspace};

/// The entries of a migration file, as it is put together.
#[derive(Default)]
pub struct Draft(Vec<Entry>);

fn string(name: &str, value: &str) -> Entry {
    Entry::argument(name, Code::string(value))
}

impl Draft {
    pub fn for_release(version: &Version, source: Option<&str>) -> Self {
        let source = source.map(|source| string("source", source));
        Self(source.into_iter().chain([string("version", &version.to_string())]).collect())
    }

    /// Adds a rename. One that is in doubt is commented out, under the reason.
    pub fn rename(&mut self, kind: SymbolKind, module: &str, from: &str, to: &str, doubt: Option<&str>) {
        let module = (module != ".").then(|| string("module", module));
        let arguments = module.into_iter().chain([string("from", from), string("to", to)]);
        let block = Entry::block("rename", &[kind.keyword()], arguments);
        self.0.push(match doubt {
            Some(doubt) => block.under_comment(doubt).commented_out(),
            None => block,
        });
    }

    pub fn finish(self) -> String {
        Entry::file(self.0)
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
