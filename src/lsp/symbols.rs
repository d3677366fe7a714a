//! Rename, and find references.

use std::path::PathBuf;

use lsp_types::{self as lsp, TextDocumentPositionParams};

use super::{Failure, Server};
use crate::Project;
use crate::analysis::{Index, Located};
use crate::engine::{AcceptAll, Names, RenameRequest};
use crate::rules::rename::{self, Rename, RenameOptions};
use crate::syntax::{Place, Span};
use crate::workspace::{Folders, Workspace};

impl Server {
    fn path(&self, at: &TextDocumentPositionParams) -> Result<PathBuf, Failure> {
        self.documents
            .path(&at.text_document.uri)
            .ok_or_else(|| Failure::Refused("this is not a file on disk".to_owned()))
    }

    fn locate<'a>(&self, index: &Index<'a>, at: &TextDocumentPositionParams) -> Result<Option<Located<'a>>, Failure> {
        let Some(file) = index.workspace.file_at(&self.path(at)?) else { return Ok(None) };
        if let Some(fault) = file.fault() {
            return Err(Failure::Refused(format!("this file cannot be read: {fault}; {}", fault.next_step())));
        }
        let offset = self.documents.lines(&file.path, file.text()).offset(at.position);
        Ok(index.locate(Place { file: file.id, span: Span::at(offset) }))
    }

    pub(super) fn location(&self, workspace: &Workspace, place: Place) -> Option<lsp::Location> {
        let file = workspace.file(workspace.in_host(place).file);
        let range = self.documents.lines(&file.path, file.original()).range(place.span);
        Some(lsp::Location::new(self.documents.uri(&file.path)?, range))
    }

    pub(super) fn prepare_rename(
        &mut self,
        at: TextDocumentPositionParams,
    ) -> Result<Option<lsp::PrepareRenameResponse>, Failure> {
        let project = self.projects.recent(&self.path(&at)?, &self.documents.buffers())?;
        let response = |found: Located| {
            let range =
                self.location(&project.workspace, Place { span: found.word.name_span(), ..found.word.place() })?.range;
            Some(lsp::PrepareRenameResponse::RangeWithPlaceholder { range, placeholder: found.symbol.name.to_owned() })
        };
        Ok(self.locate(&project.index(), &at)?.and_then(response))
    }

    pub(super) fn rename(&mut self, params: lsp::RenameParams) -> Result<Option<lsp::WorkspaceEdit>, Failure> {
        let (project, Some(rename)) = self.fresh_with_symbol(&params.text_document_position)? else {
            return Err(Failure::Refused("there is nothing here that tfmigrate can rename".to_owned()));
        };
        let request = RenameRequest {
            kind: rename.kind,
            folders: Folders::one(project.workspace.module(rename.module).dir.clone()),
            names: Names::One { from: rename.qualified(&rename.from), to: params.new_name },
            options: RenameOptions::default(),
            save: false,
        };
        self.outcome(project.rename(&request, &AcceptAll)?).map(Some)
    }

    pub(super) fn references(&mut self, params: lsp::ReferenceParams) -> Result<Option<Vec<lsp::Location>>, Failure> {
        let (mut project, Some(symbol)) = self.fresh_with_symbol(&params.text_document_position)? else {
            return Ok(None);
        };
        project.read_all_templates();
        let places = rename::references(&project.index(), symbol, params.context.include_declaration);
        Ok(Some(places.into_iter().filter_map(|place| self.location(&project.workspace, place)).collect()))
    }

    /// The symbol is given as a rename to no name.
    fn fresh_with_symbol(&self, at: &TextDocumentPositionParams) -> Result<(Project, Option<Rename>), Failure> {
        let project = self.projects.fresh(&self.path(at)?, &self.documents.buffers())?;
        let symbol = self.locate(&project.index(), at)?.map(|found| Rename::to_no_name(found.module, found.symbol));
        Ok((project, symbol))
    }
}
