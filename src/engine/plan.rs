//! The outcome of a run: what was found, and the new text of each file.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Preview;
use super::verify::Fault;
use super::write::{self, WriteError};
use crate::rules::{Finding, Group, Rule, Severity};
use crate::syntax::literal::BOM;
use crate::syntax::{Edit, FileId, Place, Span, layout};
use crate::workspace::{File, FileKind, Workspace};

/// A finding whose places are in the text that was read.
pub struct Record {
    pub finding: Finding,
    /// Its edits, if they can be made on that text alone.
    pub fix: Option<Vec<(FileId, Edit)>>,
    /// Every file that its edits are in.
    pub files: Vec<FileId>,
    pub is_suggestion: bool,
}

impl Record {
    pub fn new(workspace: &Workspace, mut finding: Finding, fix: &[(FileId, Edit)]) -> Self {
        let places = finding.related.iter_mut().map(|(_, place)| place).chain([&mut finding.place]);
        places.for_each(|place| place.span = workspace.file(place.file).to_original(place.span));
        let original = |(id, edit): &(FileId, Edit)| {
            let (file, span) = (workspace.file(*id), workspace.file(*id).to_original(edit.span));
            (!edit.is_empty() && span.of(file.original()) == edit.span.of(file.text()))
                .then(|| (*id, Edit::replace(span, edit.text.clone())))
        };
        let mut files: Vec<FileId> = fix.iter().map(|(file, _)| *file).collect();
        files.dedup();
        Self { finding, fix: fix.iter().map(original).collect(), files, is_suggestion: false }
    }

    pub fn give_up(&mut self, fault: &Fault) {
        let message = format!("a change was left out, because {fault}");
        self.finding = Finding::new(self.finding.rule, Severity::Error, self.finding.place, message)
            .help("this is a bug in tfmigrate; please report it, with this file");
        (self.fix, self.files) = Default::default();
    }
}

/// Turns places into lines and columns.
pub struct Sources<'w> {
    workspace: &'w Workspace,
    /// Once the files are written, places are given in the new text.
    is_written: bool,
    line_starts: Vec<OnceLock<Vec<usize>>>,
}

impl<'w> Sources<'w> {
    pub fn new(workspace: &'w Workspace) -> Self {
        Self { workspace, is_written: false, line_starts: workspace.files().iter().map(|_| OnceLock::new()).collect() }
    }

    fn locate(&self, place: Place) -> Location<'w> {
        let file = self.workspace.file(place.file);
        let (text, span) =
            if self.is_written { (file.text(), file.to_current(place.span)) } else { (file.original(), place.span) };
        let starts = self.line_starts[place.file.0 as usize].get_or_init(|| {
            let first = if text.starts_with(BOM) { BOM.len() } else { 0 };
            [first].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|newline| newline + 1)).collect()
        });
        let position = |offset: usize| {
            let line = starts.partition_point(|&start| start <= offset).max(1);
            (line, text.get(starts[line - 1]..offset).map_or(0, |before| before.chars().count()) + 1)
        };
        let ((line, column), (end_line, end_column)) = (position(span.start()), position(span.end()));
        let line_span = Span::new(starts[line - 1], starts.get(line).copied().unwrap_or(text.len()));
        // A var file's values may be secrets even where git keeps them.
        let is_secret = file.is_private || file.kind == FileKind::Values;
        let source = (!is_secret && !text.is_empty()).then(|| line_span.of(text).trim_end_matches(['\r', '\n']));
        Location { path: &file.path, line, column, end_line, end_column, source }
    }

    pub fn diagnostic<'a>(&self, record: &'a Record) -> Diagnostic<'a>
    where
        'w: 'a,
    {
        let Finding { rule, severity, place, message, related, help } = &record.finding;
        let is_private = |place: &Place| self.workspace.file(place.file).is_private;
        // The words of a fault or a refusal come from tfmigrate or the command line, not from the file.
        let is_withheld = |place: &Place| is_private(place) && !matches!(rule.group, Group::Other | Group::Migrations);
        let related = related
            .iter()
            .map(|(phrase, place)| {
                (if is_withheld(place) && *severity != Severity::Error { "" } else { &**phrase }, self.locate(*place))
            })
            .collect();
        let (message, help) = if is_withheld(place) { (rule.summary, None) } else { (&**message, help.as_deref()) };
        let can_show = |(file, _): &(FileId, Edit)| {
            !self.workspace.file(*file).is_private && self.workspace.file(*file).kind != FileKind::Values
        };
        let fix = record.fix.as_deref().filter(|fix| !self.is_written && fix.iter().all(can_show)).unwrap_or_default();
        Diagnostic {
            rule: rule.name,
            severity: *severity,
            message,
            location: self.locate(*place),
            related,
            help,
            definition: rule,
            fix,
        }
    }

    /// The places and new texts of a diagnostic's fix, with the realignment that it calls for.
    pub fn edits(&self, diagnostic: &Diagnostic) -> Vec<(Location<'w>, String)> {
        let mut fix = diagnostic.fix.to_vec();
        fix.sort_by_key(|(file, edit)| (*file, edit.span));
        let in_file = |fix: &[(FileId, Edit)]| {
            let (file, edits) = (self.workspace.file(fix[0].0), fix.iter().map(|(_, edit)| edit.clone()).collect());
            let edits = if file.is_native_code() { layout::with_realignment(file.original(), edits) } else { edits };
            edits
                .into_iter()
                .map(|edit| (self.locate(Place { file: file.id, span: edit.span }), edit.text.into_owned()))
        };
        fix.chunk_by(|a, b| a.0 == b.0).flat_map(in_file).collect()
    }
}

/// A range of a file. Lines and columns count from 1; a column counts characters.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Location<'a> {
    /// The file's absolute path.
    pub path: &'a Path,
    /// The line on which it starts.
    pub line: usize,
    /// The column at which it starts.
    pub column: usize,
    /// The line on which it ends.
    pub end_line: usize,
    /// The column after its last character.
    pub end_column: usize,
    /// The text of its first line, unless the file may hold secrets.
    pub source: Option<&'a str>,
}

/// A change that was made, or something that the user should know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic<'a> {
    /// The name of the rule.
    pub rule: &'static str,
    /// What it asks of the user.
    pub severity: Severity,
    /// What was found.
    pub message: &'a str,
    /// Where it was found.
    pub location: Location<'a>,
    /// The evidence: each a phrase, which may be empty, and its place.
    pub related: Vec<(&'a str, Location<'a>)>,
    /// The next step.
    pub help: Option<&'a str>,
    pub(crate) definition: &'static Rule,
    fix: &'a [(FileId, Edit)],
}

/// A file that a plan changes or adds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FileChange<'a> {
    /// Its absolute path.
    pub path: &'a Path,
    /// Its text now; `None` for a new file.
    pub before: Option<&'a str>,
    /// Its text once the plan is written.
    pub after: &'a str,
    /// Git ignores it, so it may hold secrets and should not be shown.
    pub is_ignored: bool,
}

/// The result of a run, held in memory until it is written.
pub struct Plan {
    pub(crate) workspace: Workspace,
    pub(crate) records: Vec<Record>,
    /// The root of an earlier write that was cut short. No rule has run.
    pub(crate) unfinished: Option<PathBuf>,
    is_written: bool,
}

impl Plan {
    pub(super) fn new(workspace: Workspace, mut records: Vec<Record>, unfinished: Option<PathBuf>) -> Self {
        records.sort_by_key(|record| record.finding.place);
        records.dedup_by(|a, b| {
            a.finding.place == b.finding.place
                && a.finding.rule == b.finding.rule
                && a.finding.message == b.finding.message
        });
        Self { workspace, records, unfinished, is_written: false }
    }

    /// The changes, errors and notes, by file and line.
    pub fn diagnostics(&self) -> Vec<Diagnostic<'_>> {
        let sources = self.sources();
        self.records.iter().map(|record| sources.diagnostic(record)).collect()
    }

    /// The files that would change.
    pub fn changes(&self) -> impl Iterator<Item = FileChange<'_>> {
        self.changed_files().map(|file| FileChange {
            path: &file.path,
            before: (!file.is_new).then(|| file.original()),
            after: file.text(),
            is_ignored: file.is_private,
        })
    }

    /// Whether something is left that only a person can do.
    pub fn needs_attention(&self) -> bool {
        self.unfinished.is_some() || self.records.iter().any(|record| record.finding.severity == Severity::Error)
    }

    /// Writes every change or none. It fails if any file has changed on disk since it was read.
    pub fn write(&mut self) -> Result<(), WriteError> {
        if let Some(root) = &self.unfinished {
            return Err(WriteError::Unfinished(root.clone()));
        }
        if !self.is_written {
            write::write(&self.workspace)?;
        }
        self.is_written = true;
        Ok(())
    }

    pub(crate) fn sources(&self) -> Sources<'_> {
        Sources { is_written: self.is_written, ..Sources::new(&self.workspace) }
    }

    pub(crate) fn changed_files(&self) -> impl Iterator<Item = &File> {
        self.workspace.files().iter().filter(|file| file.is_changed())
    }

    pub(crate) fn previews(&self) -> Vec<Preview<'_>> {
        self.changed_files()
            .map(|file| Preview {
                file,
                before: file.original(),
                after: file.text().into(),
                forward: Box::new(|span| file.to_current(span)),
            })
            .collect()
    }
}
