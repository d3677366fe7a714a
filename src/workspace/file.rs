//! One file, with each version of its text that this run has staged.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::{Fault, FileKind, ModuleId};
use crate::syntax::literal::BOM;
use crate::syntax::{self, Edit, FileId, Grammar, Patch, Place, Span, Tree, layout};

#[derive(Clone)]
pub struct Revision {
    text: Arc<str>,
    tree: OnceLock<Result<Arc<Tree>, Fault>>,
    may_have_local_source: OnceLock<bool>,
    /// The steps that led here from the revision before.
    patches: Vec<Patch>,
}

#[derive(Clone)]
pub struct File {
    pub id: FileId,
    /// Absolute, and through no symbolic link.
    pub path: PathBuf,
    pub kind: FileKind,
    pub grammar: Grammar,
    /// The modules that it belongs to: more than one if it is linked into several.
    pub modules: Vec<ModuleId>,
    /// Git ignores it, so its content is never printed.
    pub is_private: bool,
    /// The rules may change it.
    pub is_selected: bool,
    /// Why nothing may change it, if so.
    pub protection: Option<&'static str>,
    /// This run makes it.
    pub is_new: bool,
    /// Where a plan puts it, and whether a plan deletes it.
    pub moved_to: Option<PathBuf>,
    pub is_deleted: bool,
    /// For a file that Terragrunt generates, the template that holds its code.
    pub host: Option<Place>,
    original: Revision,
    staged: Vec<Revision>,
}

impl File {
    pub(super) fn new(
        id: FileId,
        path: PathBuf,
        kind: FileKind,
        grammar: Grammar,
        text: Result<Arc<str>, Fault>,
    ) -> Self {
        let (text, tree) = match text {
            Ok(text) => (text, OnceLock::new()),
            Err(fault) => ("".into(), OnceLock::from(Err(fault))),
        };
        // 0.11 told JSON by its content, not by its name.
        let is_json = || text.trim_start_matches(BOM).trim_start().starts_with('{');
        let grammar = match kind {
            FileKind::Values if is_json() => Grammar::JsonValues,
            FileKind::Config if is_json() => Grammar::JsonBlocks,
            _ => grammar,
        };
        Self {
            id,
            path,
            kind,
            grammar,
            modules: Vec::new(),
            is_private: false,
            is_selected: false,
            protection: None,
            is_new: false,
            moved_to: None,
            is_deleted: false,
            host: None,
            original: Revision { text, tree, may_have_local_source: OnceLock::new(), patches: Vec::new() },
            staged: Vec::new(),
        }
    }

    fn current(&self) -> &Revision {
        self.staged.last().unwrap_or(&self.original)
    }

    pub fn dir(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Whether it is in the syntax that `terraform fmt` lays out.
    pub fn is_native_code(&self) -> bool {
        self.grammar == Grammar::Hcl && self.kind.is_parsed()
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.path.file_name().is_some_and(|own| own == name)
    }

    pub fn text(&self) -> &str {
        &self.current().text
    }

    /// The text that was read.
    pub fn original(&self) -> &str {
        &self.original.text
    }

    pub fn is_changed(&self) -> bool {
        !self.staged.is_empty() && (self.is_new || self.text() != self.original())
    }

    /// False only if `word` is certainly not in the file. It spares a parse.
    pub fn may_hold(&self, word: &str) -> bool {
        self.current().tree.get().is_some() || self.mentions(word)
    }

    /// False only if no `source` in it can lead to a folder. It spares a parse.
    pub fn may_have_local_source(&self) -> bool {
        *self.current().may_have_local_source.get_or_init(|| super::source::may_be_local_in(self.text()))
    }

    pub fn mentions(&self, word: &str) -> bool {
        memchr::memmem::find(self.text().as_bytes(), word.as_bytes()).is_some()
    }

    pub fn tree(&self) -> Result<&Tree, &Fault> {
        self.parsed().as_deref()
    }

    pub fn shared_tree(&self) -> Option<Arc<Tree>> {
        self.parsed().as_ref().ok().cloned()
    }

    fn parsed(&self) -> &Result<Arc<Tree>, Fault> {
        self.current().tree.get_or_init(|| self.parse(self.current().text.clone()).map(Arc::new))
    }

    /// Parses ahead of need, so that it is done in parallel.
    pub fn parse_now(&self) {
        let _ = self.tree();
    }

    /// Why Terraform cannot load it, if so. An example file is never loaded, so it has no fault.
    pub fn fault(&self) -> Option<&Fault> {
        let extension = self.path.extension()?;
        match self.kind {
            FileKind::Values if extension == "tfvars" && self.grammar == Grammar::JsonValues => Some(&Fault::Json),
            FileKind::Config if extension != "json" && self.grammar == Grammar::JsonBlocks => Some(&Fault::Json),
            FileKind::Values if extension != "tfvars" && extension != "json" => None,
            FileKind::Config | FileKind::Values | FileKind::Test | FileKind::Migration => self.tree().err(),
            _ => None,
        }
    }

    /// Whether reading or an earlier parse failed. This never parses.
    pub fn is_known_to_be_faulty(&self) -> bool {
        self.current().tree.get().is_some_and(Result::is_err)
    }

    /// Whether an earlier parse succeeded. This never parses.
    pub fn is_known_to_parse(&self) -> bool {
        self.current().tree.get().is_some_and(Result::is_ok)
    }

    /// Parses `text` as a version of this file.
    pub fn parse(&self, text: Arc<str>) -> Result<Tree, Fault> {
        Ok(syntax::parse(self.id, text, self.grammar)?)
    }

    pub fn stage(&mut self, text: Arc<str>, tree: Option<Tree>, patches: Vec<Patch>) {
        self.redo(Revision {
            text,
            tree: tree.map(Arc::new).map(Ok).map(OnceLock::from).unwrap_or_default(),
            may_have_local_source: OnceLock::new(),
            patches,
        });
    }

    /// Stages `text` with no parsing, if `patches` only change names. Returns whether they do.
    pub fn stage_if_only_renamed(&mut self, text: &Arc<str>, patches: &[Patch]) -> bool {
        let current = self.staged.last_mut().unwrap_or(&mut self.original);
        let ([patch], Some(Ok(tree))) = (patches, current.tree.get()) else { return false };
        if !tree.is_only_renamed_by(patch, text) {
            return false;
        }
        let renamed = |tree: Arc<Tree>| Arc::new(Arc::unwrap_or_clone(tree).renamed(patch, text.clone()));
        let tree = current.tree.take().map(|tree| tree.map(renamed)).map(OnceLock::from).unwrap_or_default();
        let may_have_local_source = current.may_have_local_source.clone();
        self.redo(Revision { text: text.clone(), tree, may_have_local_source, patches: patches.to_vec() });
        true
    }

    /// Frees the tree of a staged text. It is parsed again if it is asked for.
    pub fn release_tree(&mut self) {
        drop(self.staged.last_mut().and_then(|revision| revision.tree.take()));
    }

    /// Takes `text` as what was read.
    pub(super) fn replace(&mut self, text: Arc<str>) {
        self.original = File::new(self.id, PathBuf::new(), self.kind, self.grammar, Ok(text)).original;
    }

    /// Edits of the text that was read, with the realignment that they call for.
    pub fn with_realignment(&self, mut edits: Vec<Edit>) -> Vec<Edit> {
        edits.sort_by_key(|edit| edit.span);
        if self.is_native_code() { layout::with_realignment(self.original(), edits) } else { edits }
    }

    /// Takes back the last revision.
    pub fn undo(&mut self) -> Option<Revision> {
        self.staged.pop()
    }

    pub fn redo(&mut self, revision: Revision) {
        // Only the newest tree is kept. An older one is parsed again in the rare case of an undo.
        self.staged.last_mut().unwrap_or(&mut self.original).tree.take();
        self.staged.reserve_exact(1);
        self.staged.push(revision);
    }

    /// Where a span of the current text was in the text that was read.
    pub fn to_original(&self, span: Span) -> Span {
        self.staged.iter().flat_map(|revision| &revision.patches).rev().fold(span, |span, patch| patch.backward(span))
    }

    /// Where a span of the text that was read is now.
    pub fn to_current(&self, span: Span) -> Span {
        self.staged.iter().flat_map(|revision| &revision.patches).fold(span, |span, patch| patch.forward(span))
    }
}
