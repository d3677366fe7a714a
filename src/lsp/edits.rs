//! A plan as the protocol has it: edits for the editor to make, or a refusal.

use lsp_types::{
    self as lsp, DocumentChangeOperation, OneOf, ResourceOp, ResourceOperationKind, TextEdit, WorkspaceEdit,
};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::documents::Lines;
use super::{Failure, Server};
use crate::syntax::Span;
use crate::{Diagnostic, Plan, Severity};

impl Server {
    /// The edits of a plan that is made whole or not at all. Its notes are shown to the user.
    pub(super) fn outcome(&self, plan: Plan) -> Result<WorkspaceEdit, Failure> {
        let outcome = self.outcome_of(&plan);
        // Freeing a whole monorepo takes a while, which the answer need not wait for.
        std::thread::spawn(move || drop(plan));
        outcome
    }

    fn outcome_of(&self, plan: &Plan) -> Result<WorkspaceEdit, Failure> {
        let diagnostics = plan.diagnostics();
        let with = |severity| {
            let found = diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity);
            found.map(|diagnostic| in_full(plan, diagnostic)).collect::<Vec<_>>().join("\n\n")
        };
        if plan.needs_attention() {
            return Err(Failure::Refused(with(Severity::Error)));
        }
        let edit = self.workspace_edit(plan)?;
        if let Some(notes) = Some(with(Severity::Note)).filter(|notes| !notes.is_empty()) {
            self.tell(lsp::MessageType::INFO, notes).map_err(|error| Failure::Refused(error.to_string()))?;
        }
        Ok(edit)
    }

    pub(super) fn workspace_edit(&self, plan: &Plan) -> Result<WorkspaceEdit, Failure> {
        let abilities =
            self.client.workspace.as_ref().and_then(|workspace| workspace.workspace_edit.clone()).unwrap_or_default();
        let (mut operations, mut needs, mut changes) = (Vec::new(), Vec::new(), Vec::new());
        for change in plan.changes() {
            let (Some(uri), before) = (self.documents.uri(change.path), change.before.unwrap_or_default()) else {
                continue;
            };
            if change.before.is_none() {
                needs.push(ResourceOperationKind::Create);
                let create = lsp::CreateFile { uri: uri.clone(), options: None, annotation_id: None };
                operations.push(DocumentChangeOperation::Op(ResourceOp::Create(create)));
            }
            let edits = text_edits(&self.documents.lines(change.path, before), before, change.after);
            let version = self.documents.get(change.path).map(|document| document.version);
            operations.push(DocumentChangeOperation::Edit(lsp::TextDocumentEdit {
                text_document: lsp::OptionalVersionedTextDocumentIdentifier { uri: uri.clone(), version },
                edits: edits.iter().cloned().map(OneOf::Left).collect(),
            }));
            changes.push((uri, edits));
        }
        for (from, to) in plan.moves().filter_map(|(from, to)| self.documents.uri(from).zip(self.documents.uri(to))) {
            needs.push(ResourceOperationKind::Rename);
            let rename = lsp::RenameFile { old_uri: from, new_uri: to, options: None, annotation_id: None };
            operations.push(DocumentChangeOperation::Op(ResourceOp::Rename(rename)));
        }
        for uri in plan.deletions().filter_map(|path| self.documents.uri(path)) {
            needs.push(ResourceOperationKind::Delete);
            operations.push(DocumentChangeOperation::Op(ResourceOp::Delete(lsp::DeleteFile { uri, options: None })));
        }
        if !needs.iter().all(|need| abilities.resource_operations.iter().flatten().any(|able| able == need)) {
            return Err(Failure::Refused(
                "this editor cannot create, move or delete files for a server; use the command line".to_owned(),
            ));
        }
        Ok(match abilities.document_changes == Some(true) || !needs.is_empty() {
            true => WorkspaceEdit {
                document_changes: Some(lsp::DocumentChanges::Operations(operations)),
                ..WorkspaceEdit::default()
            },
            false => WorkspaceEdit::new(changes.into_iter().collect()),
        })
    }
}

/// A finding with its places and its next step, for where there is only text.
fn in_full(plan: &Plan, diagnostic: &Diagnostic) -> String {
    const SHOWN: usize = 8;
    let places = diagnostic.related.iter().take(SHOWN).map(|(phrase, location)| {
        format!("\n{}:{}: {phrase}", plan.workspace.relative(location.path), location.line)
            .trim_end_matches([':', ' '])
            .to_owned()
    });
    let help = diagnostic.help.map(|help| format!("\nhelp: {help}"));
    [diagnostic.message.to_owned()].into_iter().chain(places).chain(help).collect()
}

/// Only the words that change are sent, so the rest of a line in a private file never is.
fn text_edits(lines: &Lines, before: &str, after: &str) -> Vec<TextEdit> {
    let whole = (Span::new(0, before.len()), Span::new(0, after.len()));
    let changed_lines = differences(before, after, whole, |text| text.split_inclusive('\n').collect());
    let changed_words = changed_lines.into_iter().flat_map(|spans| differences(before, after, spans, words));
    changed_words.map(|(old, new)| TextEdit::new(lines.range(old), new.of(after).to_owned())).collect()
}

fn words(text: &str) -> Vec<&str> {
    // A line break stays whole, since no position lies inside one.
    let joins = |a: char, b: char| {
        (a, b) == ('\r', '\n') || [a, b].into_iter().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
    };
    let characters: Vec<(usize, char)> = text.char_indices().collect();
    let runs = characters.chunk_by(|a, b| joins(a.1, b.1));
    runs.map(|run| &text[run[0].0..][..run.iter().map(|(_, character)| character.len_utf8()).sum()]).collect()
}

/// The parts of two spans that differ, when both are cut into pieces by `split`.
fn differences(before: &str, after: &str, (old, new): (Span, Span), split: fn(&str) -> Vec<&str>) -> Vec<(Span, Span)> {
    let (old_pieces, new_pieces) = (split(old.of(before)), split(new.of(after)));
    let (mut old_offset, mut new_offset, mut found) = (old.start(), new.start(), Vec::new());
    for operation in capture_diff_slices(Algorithm::Myers, &old_pieces, &new_pieces) {
        let advance = |offset: &mut usize, pieces: &[&str]| {
            let start = std::mem::replace(offset, *offset + pieces.iter().map(|piece| piece.len()).sum::<usize>());
            Span::new(start, *offset)
        };
        let spans = (
            advance(&mut old_offset, &old_pieces[operation.old_range()]),
            advance(&mut new_offset, &new_pieces[operation.new_range()]),
        );
        found.extend((operation.tag() != DiffTag::Equal).then_some(spans));
    }
    found
}
