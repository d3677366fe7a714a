//! `extract` and `for-each` as code actions. They read the whole tree, so they are worked out only once chosen.

use std::path::{Path, PathBuf};

use lsp_types::{self as lsp, CodeAction, CodeActionKind};
use serde_json::json;

use super::{Failure, Server};
use crate::analysis::{Symbol, SymbolKind};
use crate::engine::{AcceptAll, ExtractRequest, ForEachRequest};
use crate::syntax::{self, FileId, Node};
use crate::workspace::FileKind;

pub const EXTRACT: CodeActionKind = CodeActionKind::REFACTOR_EXTRACT;
pub const FOR_EACH: CodeActionKind = CodeActionKind::REFACTOR_REWRITE;

impl Server {
    /// What can be done with the blocks that `range` touches.
    pub(super) fn refactorings(&self, path: &Path, range: lsp::Range) -> Vec<CodeAction> {
        let (Some(document), (FileKind::Config, grammar)) = (self.documents.get(path), FileKind::of(path)) else {
            return Vec::new();
        };
        let Ok(tree) = syntax::parse(FileId(0), document.text.clone(), grammar) else { return Vec::new() };
        let lines = self.documents.lines(path, &document.text);
        let (start, end) = (lines.offset(range.start), lines.offset(range.end));
        let is_touched = |block: &Node| block.span().start() < end.max(start + 1) && start < block.span().end();
        let blocks: Vec<(Node, Symbol)> = tree
            .root()
            .entries()
            .filter(is_touched)
            .filter_map(|block| Some((block, Symbol::declared_by(block)?.0)))
            .filter(|(_, symbol)| matches!(symbol.kind, SymbolKind::Resource | SymbolKind::Data | SymbolKind::Module))
            .collect();
        let Some(&(first, symbol)) = blocks.first() else { return Vec::new() };

        let addresses: Vec<String> = blocks.iter().map(|(_, symbol)| symbol.to_string()).collect();
        let folder = format!("modules/{}", symbol.name);
        let action = |kind, title: String| CodeAction {
            title: format!("{title} (tfmigrate)"),
            kind: Some(kind),
            data: Some(json!((path.to_string_lossy(), &addresses, &folder))),
            ..CodeAction::default()
        };
        let mut actions = Vec::new();
        if blocks.len() == 1 && first.entry("count").is_some() {
            actions.push(action(FOR_EACH, format!("Use for_each in place of count in {symbol}")));
        }
        if start < end {
            actions.push(action(EXTRACT, format!("Extract the selected blocks into {folder}")));
        }
        actions
    }

    pub(super) fn resolve(&mut self, action: CodeAction) -> Result<CodeAction, Failure> {
        let Some(data) = action.data.clone().filter(|_| action.edit.is_none()) else { return Ok(action) };
        let (path, addresses, folder): (PathBuf, Vec<String>, PathBuf) = serde_json::from_value(data)?;
        let project = self.projects.fresh(&path, &self.documents.buffers())?;
        let module_dir = path.parent().unwrap_or(&path).to_owned();
        let plan = if action.kind == Some(EXTRACT) {
            let into = module_dir.join(folder);
            project.extract(&ExtractRequest { module_dir, addresses, into, name: None }, &AcceptAll)?
        } else {
            let address = addresses.into_iter().next().unwrap_or_default();
            project.for_each(&ForEachRequest { module_dir, address, key: None, list: None }, &AcceptAll)?
        };
        Ok(CodeAction { edit: Some(self.outcome(plan)?), ..action })
    }

    /// The action as this client can use it: one that never asks for the edit needs it at once.
    pub(super) fn ready_for_client(&mut self, action: CodeAction) -> CodeAction {
        let support =
            self.client.text_document.as_ref().and_then(|own| own.code_action.as_ref()?.resolve_support.as_ref());
        if support.is_some_and(|support| support.properties.iter().any(|property| property == "edit")) {
            return action;
        }
        self.resolve(action.clone()).unwrap_or_else(|refusal| CodeAction {
            disabled: Some(lsp::CodeActionDisabled { reason: refusal.to_string() }),
            ..action
        })
    }
}
