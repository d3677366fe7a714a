//! A finding as users see it: at lines and columns of the text that was read, and with nothing private in it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::verify::Defect;
use crate::rules::{Finding, Fix, Group, Severity};
use crate::syntax::{Edit, FileId, Place, Positions};
use crate::workspace::{FileKind, Workspace};

/// A finding whose places are in the text that was read.
pub struct Reported {
    pub finding: Finding,
    /// Its edits, if they can be made on that text alone.
    pub fix: Option<Vec<(FileId, Edit)>>,
    /// Every file that its edits are in.
    pub files: Vec<FileId>,
    /// Every file that it moves or deletes.
    pub relocated: Vec<PathBuf>,
    pub is_suggestion: bool,
}

impl Reported {
    pub fn new(workspace: &Workspace, mut finding: Finding, fix: &Fix) -> Self {
        let places = finding.related.iter_mut().map(|(_, place)| place).chain([&mut finding.place]);
        for place in places {
            *place = original_place(workspace, *place);
        }
        let original = |(id, edit): &(FileId, Edit)| {
            let (file, span) = (workspace.file(*id), workspace.file(*id).to_original(edit.span));
            (span.of(file.original()) == edit.span.of(file.text()))
                .then(|| (*id, Edit::replace(span, edit.text.clone())))
        };
        let mut files: Vec<FileId> = fix.files().collect();
        files.dedup();
        let is_only_edits = fix.operations.is_empty() && fix.adopts.is_empty() && fix.reformats.is_empty();
        let fix = fix.edits.iter().map(original).collect::<Option<_>>().filter(|_| is_only_edits);
        Self { finding, fix, files, relocated: Vec::new(), is_suggestion: false }
    }

    pub fn give_up(&mut self, defect: &Defect) {
        let message = format!("a change was left out, because {defect}");
        self.finding = Finding::new(self.finding.rule, Severity::Error, self.finding.place, message)
            .help("this is a bug in tfmigrate; please report it, with this file");
        (self.fix, self.files) = Default::default();
    }
}

/// Where `place` is on disk.
pub fn original_place(workspace: &Workspace, place: Place) -> Place {
    let Place { file, span } = workspace.in_host(place);
    Place { file, span: workspace.file(file).to_original(span) }
}

/// Turns places into lines and columns.
pub struct Sources<'w> {
    workspace: &'w Workspace,
    /// Once the files are written, places are given in the new text.
    is_written: bool,
    positions: Vec<OnceLock<Box<Positions<'w>>>>,
}

impl<'w> Sources<'w> {
    pub fn new(workspace: &'w Workspace) -> Self {
        Self { workspace, is_written: false, positions: workspace.files().iter().map(|_| OnceLock::new()).collect() }
    }

    pub fn once_written(self, is_written: bool) -> Self {
        Self { is_written, ..self }
    }

    fn locate(&self, place: Place) -> Location<'w> {
        let file = self.workspace.file(place.file);
        let is_written = self.is_written && !file.is_deleted;
        let path = file.moved_to.as_ref().filter(|_| is_written).unwrap_or(&file.path);
        let (text, span) =
            if is_written { (file.text(), file.to_current(place.span)) } else { (file.original(), place.span) };
        let positions = self.positions[place.file.0 as usize].get_or_init(|| Box::new(Positions::of(text)));
        let ((line, column), (end_line, end_column)) = (positions.at(span.start()), positions.at(span.end()));
        // A var file's values may be secrets even where git keeps them.
        let is_secret = file.is_private || matches!(file.kind, FileKind::Values | FileKind::Data | FileKind::Other);
        let source =
            (!is_secret && !text.is_empty()).then(|| positions.line(line).of(text).trim_end_matches(['\r', '\n']));
        Location { path, line, column, end_line, end_column, source }
    }

    pub fn diagnostic<'a>(&self, record: &'a Reported) -> Diagnostic<'a>
    where
        'w: 'a,
    {
        let Finding { rule, severity, place, message, related, help, caveat, .. } = &record.finding;
        let is_private = |place: &Place| self.workspace.file(place.file).is_private;
        // The words of a defect or a refusal come from tfmigrate or the command line, not from the file.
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
            name: record.finding.rule_name(),
            summary: record.finding.rule_summary(),
            caveat: caveat.as_deref().map(|caveat| &**caveat).filter(|_| !is_withheld(place)),
            fix,
        }
    }

    /// The places and new texts of a diagnostic's fix, with the realignment that it calls for.
    pub fn edits(&self, diagnostic: &Diagnostic) -> Vec<(Location<'w>, String)> {
        let mut fix = diagnostic.fix.to_vec();
        fix.sort_by_key(|(file, edit)| (*file, edit.span));
        let in_file = |fix: &[(FileId, Edit)]| {
            let (file, edits) = (self.workspace.file(fix[0].0), fix.iter().map(|(_, edit)| edit.clone()).collect());
            file.with_realignment(edits)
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
    /// The name of the built-in rule.
    pub rule: &'static str,
    /// The name that reports show: that of a rule from a migration file, or else the same as `rule`.
    pub name: &'a str,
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
    pub(crate) summary: &'a str,
    pub(crate) caveat: Option<&'a str>,
    fix: &'a [(FileId, Edit)],
}
