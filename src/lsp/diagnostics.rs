//! The findings of `tfmigrate check`, for the open documents.

use std::io;
use std::path::Path;

use lsp_server::Notification;
use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::{self as lsp, DiagnosticSeverity, Url};

use super::Server;
use super::documents::Lines;
use crate::engine::Reported;
use crate::rules::UNREADABLE;
use crate::{Error, Plan, Severity};

impl Server {
    /// What `apply` would do to the module that a document is in.
    pub(super) fn plan_for(&mut self, path: &Path) -> Result<Plan, Error> {
        let mut project = self.projects.recent(path, &self.documents.buffers())?;
        project.workspace.narrow_to_modules_of(&[path.to_owned()]);
        project.plan()
    }

    pub(super) fn publish_diagnostics(&mut self) -> io::Result<()> {
        for paths in self.documents.take_stale().chunk_by(|a, b| a.parent() == b.parent()) {
            let plan = self.plan_for(&paths[0]);
            for (path, document) in paths.iter().filter_map(|path| Some((path, self.documents.get(path)?))) {
                let diagnostics = match &plan {
                    Ok(plan) => self.findings_in(plan, path).map(|(_, diagnostic)| diagnostic).collect(),
                    Err(error) => vec![lsp::Diagnostic {
                        severity: Some(DiagnosticSeverity::ERROR),
                        source: Some("tfmigrate".to_owned()),
                        ..lsp::Diagnostic::new_simple(lsp::Range::default(), error.to_string())
                    }],
                };
                self.publish(document.uri.clone(), Some(document.version), diagnostics)?;
            }
        }
        Ok(())
    }

    pub(super) fn publish(&self, uri: Url, version: Option<i32>, diagnostics: Vec<lsp::Diagnostic>) -> io::Result<()> {
        let params = lsp::PublishDiagnosticsParams { uri, diagnostics, version };
        self.transport.send(Notification::new(PublishDiagnostics::METHOD.to_owned(), params))
    }

    pub(super) fn findings_in<'p>(
        &self,
        plan: &'p Plan,
        path: &Path,
    ) -> impl Iterator<Item = (&'p Reported, lsp::Diagnostic)> {
        let file = plan.workspace.file_at(path);
        let (sources, lines) = (plan.sources(), self.documents.lines(path, file.map_or("", |file| file.original())));
        let own = plan.records.iter().filter(move |record| Some(record.finding.place.file) == file.map(|file| file.id));
        own.map(move |record| (record, self.diagnostic(plan, record, &sources.diagnostic(record), &lines)))
    }

    fn diagnostic(&self, plan: &Plan, record: &Reported, shown: &crate::Diagnostic, lines: &Lines) -> lsp::Diagnostic {
        const MAX_RELATED: usize = 12;
        let related = record.finding.related.iter().zip(&shown.related).take(MAX_RELATED).filter_map(
            |((_, place), (phrase, _))| {
                let message = if phrase.is_empty() { "see here" } else { phrase }.to_owned();
                Some(lsp::DiagnosticRelatedInformation { location: self.location(&plan.workspace, *place)?, message })
            },
        );
        lsp::Diagnostic {
            range: lines.range(record.finding.place.span),
            severity: Some(match shown.severity {
                // A file is half typed most of the time, and terraform-ls says so already.
                Severity::Error if *record.finding.rule == UNREADABLE => DiagnosticSeverity::HINT,
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Change => DiagnosticSeverity::WARNING,
                Severity::Note => DiagnosticSeverity::HINT,
            }),
            code: Some(lsp::NumberOrString::String(shown.name.to_owned())),
            source: Some("tfmigrate".to_owned()),
            message: shown
                .help
                .map_or_else(|| shown.message.to_owned(), |help| format!("{}\nhelp: {help}", shown.message)),
            related_information: Some(related.collect()),
            ..lsp::Diagnostic::default()
        }
    }
}
