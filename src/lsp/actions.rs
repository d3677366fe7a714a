//! Code actions: the fix of each finding, all of them at once, and refactorings.

use std::path::Path;

use lsp_types::{self as lsp, CodeAction, CodeActionKind, CodeActionOrCommand, TextEdit, WorkspaceEdit};

use super::refactorings::{EXTRACT, FOR_EACH};
use super::{Failure, Server};
use crate::engine::Reported;
use crate::{Plan, Severity};

const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.tfmigrate");
pub const KINDS: [CodeActionKind; 4] = [CodeActionKind::QUICKFIX, FIX_ALL, EXTRACT, FOR_EACH];

impl Server {
    pub(super) fn code_actions(
        &mut self,
        params: lsp::CodeActionParams,
    ) -> Result<Option<lsp::CodeActionResponse>, Failure> {
        let Some(path) = self.documents.path(&params.text_document.uri) else { return Ok(None) };
        let is_wanted = |kind: &CodeActionKind| {
            params
                .context
                .only
                .as_ref()
                .is_none_or(|only| only.iter().any(|wanted| kind.as_str().starts_with(wanted.as_str())))
        };
        let plan = self.plan_for(&path)?;
        let (mut actions, mut has_fixes) = (Vec::new(), false);
        for (record, diagnostic) in
            self.findings_in(&plan, &path).filter(|(record, _)| record.finding.severity == Severity::Change)
        {
            has_fixes = true;
            let (own, asked) = (diagnostic.range, params.range);
            if own.start.line <= asked.end.line
                && asked.start.line <= own.end.line
                && is_wanted(&CodeActionKind::QUICKFIX)
            {
                actions.extend(self.quick_fix(&plan, record, &path, diagnostic));
            }
        }
        // The other files of the module may have changed on disk since they were read.
        let is_current = || {
            plan.changes().all(|change| {
                self.documents.get(change.path).is_some()
                    || std::fs::read_to_string(change.path).ok().as_deref() == change.before
            })
        };
        if has_fixes && is_wanted(&FIX_ALL) && is_current() {
            actions.extend(self.workspace_edit(&plan).ok().map(|edit| CodeAction {
                title: "tfmigrate: make every fix in this module".to_owned(),
                kind: Some(FIX_ALL),
                edit: Some(edit),
                ..CodeAction::default()
            }));
        }
        for action in self.refactorings(&path, params.range) {
            if action.kind.as_ref().is_some_and(is_wanted) {
                actions.push(self.ready_for_client(action));
            }
        }
        Ok(Some(actions.into_iter().map(CodeActionOrCommand::CodeAction).collect()))
    }

    /// A fix that needs other files, or other fixes, is made only with all of them.
    fn quick_fix(
        &self,
        plan: &Plan,
        record: &Reported,
        path: &Path,
        diagnostic: lsp::Diagnostic,
    ) -> Option<CodeAction> {
        let file = plan.workspace.file(record.finding.place.file);
        let edits =
            record.fix.as_ref().filter(|edits| !file.is_private && edits.iter().all(|(own, _)| *own == file.id))?;
        let lines = self.documents.lines(path, file.original());
        let edits = file.with_realignment(edits.iter().map(|(_, edit)| edit.clone()).collect());
        let edits =
            edits.into_iter().map(|edit| TextEdit::new(lines.range(edit.span), edit.text.into_owned())).collect();
        Some(CodeAction {
            title: format!("{} (tfmigrate)", record.finding.rule_summary().replace('`', "")),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostic]),
            edit: Some(WorkspaceEdit::new([(self.documents.uri(path)?, edits)].into())),
            is_preferred: Some(true),
            ..CodeAction::default()
        })
    }
}
