//! Writes a migration file.

use std::path::{Path, PathBuf};

use crate::analysis::SymbolKind;
use crate::rules::Severity;
use crate::rules::operations::{Action, ArgumentPath, Content, Formula, Operation, Recipe, Report};
use crate::rules::rewrite::Rewrite;
use crate::syntax::{Code, Entry};
use crate::workspace::version::Version;
use crate::workspace::{FileKind, Workspace};

/// A migration file, as it is put together.
#[derive(Default)]
pub struct Draft(Vec<Entry>);

fn text(key: &str, text: &str) -> Entry {
    Entry::argument(key, Code::string(text))
}

/// An entry that is in doubt is commented out, under the reason.
fn unless_in_doubt(entry: Entry, doubt: Option<&str>) -> Entry {
    doubt.into_iter().fold(entry, |entry, doubt| entry.under_comment(doubt).commented_out())
}

impl Draft {
    pub fn for_release(version: &Version, source: Option<&str>) -> Self {
        Self(
            source
                .map(|source| text("source", source))
                .into_iter()
                .chain([text("version", &version.to_string())])
                .collect(),
        )
    }

    pub fn rename(&mut self, kind: SymbolKind, module: &str, from: &str, to: &str, doubt: Option<&str>) {
        let module = (module != ".").then(|| text("module", module));
        let arguments = module.into_iter().chain([text("from", from), text("to", to)]);
        self.0.push(unless_in_doubt(Entry::block("rename", &[kind.keyword()], arguments), doubt).set_apart());
    }

    pub fn rewrite(&mut self, rewrite: &Rewrite) {
        self.0.push(Entry::block("rewrite", &[], [text("from", rewrite.pattern()), text("to", rewrite.replacement())]));
    }

    /// Adds what a release asks of the callers of the module in `folder`: operations, each with any doubt about it.
    pub fn release<'o>(
        &mut self,
        folder: &str,
        operations: impl IntoIterator<Item = (&'o Operation, Option<&'o str>)>,
    ) {
        let entries =
            operations.into_iter().map(|(operation, doubt)| unless_in_doubt(block_of(operation, "module"), doubt));
        self.0.push(Entry::block("module", &[folder], entries));
    }

    /// `label` spells the recipe's subject.
    pub fn recipe(&mut self, label: &str, Recipe { selector, operations, .. }: &Recipe) {
        let mut entries = Vec::new();
        entries.extend(selector.name.as_ref().map(|name| text("name", name.text())));
        entries.extend(selector.version.as_ref().map(|version| text("version", version.text())));
        let conditions = selector.conditions.iter().map(|condition| Code::string(&condition.text));
        entries.extend((!selector.conditions.is_empty()).then(|| Entry::argument("where", Code::tuple(conditions))));
        let keyword = selector.subject.keyword();
        entries.extend(operations.iter().map(|operation| block_of(operation, keyword)));
        self.0.push(Entry::block(keyword, &[label], entries));
    }

    pub fn finish(self) -> String {
        Entry::file(self.0)
    }
}

/// An operation as a file would have it.
pub(super) fn spelled(operation: &Operation) -> String {
    Entry::file([block_of(operation, "module")])
}

/// `subject` is the type of the block that it stands in.
fn block_of(operation: &Operation, subject: &str) -> Entry {
    let formula = |key, formula: Option<&Formula>| formula.map(|formula| Entry::argument(key, formula.code()));
    let message = |key, message: Option<&String>| message.map(|message| text(key, message));
    let place = |to: &ArgumentPath| (*to != operation.path).then(|| text("to", &to.to_string()));
    let entries = |content: &Content| Entry::all_in(content.root());
    let verb = |report: &Report| if report.severity == Severity::Error { "report" } else { "note" };
    let (name, arguments) = match &operation.action {
        Action::Rename { to, value, read } => (
            "rename",
            vec![Some(text("to", &to.to_string())), formula("value", value.as_ref()), formula("read", read.as_ref())],
        ),
        Action::Set(value) => ("set", vec![formula("value", Some(value))]),
        Action::Default(value) => ("default", vec![formula("value", Some(value))]),
        Action::OldDefault(value) => ("old_default", vec![formula("value", Some(value))]),
        Action::Unset => ("unset", Vec::new()),
        Action::Remove { otherwise } => ("remove", vec![message("otherwise", otherwise.as_ref())]),
        Action::Require { message: own } => ("require", vec![message("message", own.as_ref())]),
        Action::Report(report) => (verb(report), vec![message("message", Some(&report.message))]),
        Action::ReportAbsence(report) => ("require", vec![message("message", Some(&report.message))]),
        Action::Add(blocks) => ("add", entries(blocks).into_iter().map(Some).collect()),
        Action::ToBlocks { to, for_each, content, read } => {
            let content = content.as_ref().map(|content| Entry::block("content", &[], entries(content)));
            (
                "to_blocks",
                vec![place(to), formula("for_each", for_each.as_ref()), formula("read", read.as_ref()), content],
            )
        }
        Action::ToArgument { to, value, read } => {
            ("to_argument", vec![place(to), formula("value", value.as_ref()), formula("read", read.as_ref())])
        }
        Action::Attribute { to, read, report } => {
            let report = report.as_ref().map(|report| text(verb(report), &report.message));
            let name = if subject == "module" { "output" } else { "attribute" };
            (name, vec![to.as_ref().and_then(place), formula("read", read.as_ref()), report])
        }
    };
    let label = operation.path.to_string();
    let labels: &[&str] = if label.is_empty() { &[] } else { &[&label] };
    Entry::block(name, labels, [formula("when", operation.when.as_ref())].into_iter().chain(arguments).flatten())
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
