//! The files under a root, the modules that they form, and the edges between modules.

mod buffers;
mod checkout;
mod disk;
mod file;
mod folders;
mod generated;
mod git;
mod kind;
mod load;
mod module;
mod on_demand;
mod read;
mod selection;
mod source;
pub mod version;
mod walk;

use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use buffers::Buffers;
pub use checkout::Omission;
pub use dunce::canonicalize as real_path;
pub use file::File;
pub use folders::Folders;
pub use git::{Commit, Git, GitError, top_level};
pub use kind::FileKind;
pub use module::{Member, Module, ModuleId, is_automatic};
pub use on_demand::Wanted;
pub use read::Fault;
pub use selection::{Globs, LoadError, Selection, find_root};
pub use source::{Source, is_local};

use crate::syntax::{FileId, Node, Tree};

/// The file in which a run records the write that it has under way.
pub const JOURNAL: &str = ".tfmigrate-journal";

// Why a file may not change.
pub const EXCLUDED: &str = "it is excluded";
const OUTSIDE_ROOT: &str = "it is outside the root; pass a `--root` that holds it";
const OUTSIDE_SPARSE_CHECKOUT: &str = "it is outside the sparse checkout; add it with `git sparse-checkout add`";

/// Everything under one root, with the edits staged so far. Files are parsed when first asked for.
#[derive(Clone)]
pub struct Workspace {
    root: PathBuf,
    top_level: PathBuf,
    files: Vec<File>,
    modules: Vec<Module>,
    file_at: FxHashMap<PathBuf, FileId>,
    module_at: FxHashMap<PathBuf, ModuleId>,
    selection: Selection,
    /// Documents, scripts and all else that is read only on demand.
    unread: Vec<walk::Found>,
    /// By host.
    generated: FxHashMap<FileId, Vec<FileId>>,
    /// The symbolic links through which files were read.
    links: Vec<PathBuf>,
    omissions: Vec<Omission>,
    repository_name: String,
    pub disk: disk::Disk,
}

/// Files that one thread may change.
pub struct Batch<'w> {
    /// The module of which they are all the `.tf` files, if they are.
    pub module: Option<ModuleId>,
    pub files: Vec<&'w mut File>,
}

impl Workspace {
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The top of the git repository, or else the root. Paths in patches and reports start here.
    pub fn top_level(&self) -> &Path {
        &self.top_level
    }

    pub fn omissions(&self) -> &[Omission] {
        &self.omissions
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    pub fn files_of(&self, kind: FileKind) -> impl Iterator<Item = &File> {
        self.files.iter().filter(move |file| file.kind == kind)
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }

    pub fn file_mut(&mut self, id: FileId) -> &mut File {
        let file = &mut self.files[id.0 as usize];
        file.modules.iter().for_each(|module| drop(self.modules[module.index()].memo.take()));
        file
    }

    /// The files `ids`, to change side by side. Those of a module whose code is its own alone come together.
    pub fn batches_mut(&mut self, ids: impl Iterator<Item = FileId>) -> Vec<Batch<'_>> {
        let (mut is_asked_for, mut is_touched) = (vec![false; self.files.len()], vec![false; self.modules.len()]);
        for id in ids {
            is_asked_for[id.0 as usize] = true;
            self.file(id).modules.iter().for_each(|module| is_touched[module.index()] = true);
        }
        let files = &self.files;
        let is_own = |file: &File| file.kind != FileKind::Config || file.modules.len() == 1 && file.host.is_none();
        let open = |(module, is_touched): (&mut Module, bool)| {
            is_touched.then(|| module.memo.take())?;
            let is_whole = module.members.iter().all(|member| is_own(&files[member.file.0 as usize]));
            is_whole.then(|| Batch { module: Some(module.id), files: Vec::with_capacity(module.members.len()) })
        };
        let mut batches: Vec<Option<Batch>> = self.modules.par_iter_mut().zip(is_touched).map(open).collect();
        let mut others = Vec::new();
        for (file, is_asked_for) in self.files.iter_mut().zip(is_asked_for) {
            let module = file.modules.first().filter(|_| file.kind == FileKind::Config);
            match module.and_then(|module| batches[module.index()].as_mut()) {
                Some(batch) => batch.files.push(file),
                None => others.extend(is_asked_for.then_some(file)),
            }
        }
        batches.into_iter().flatten().chain([Batch { module: None, files: others }]).collect()
    }

    pub fn file_at(&self, path: &Path) -> Option<&File> {
        look_up(&self.file_at, path).map(|id| self.file(id))
    }

    /// The file of this name in a module's folder. The disk is asked only if it may be a link.
    pub fn file_in(&self, module: ModuleId, name: &str) -> Option<&File> {
        let path = self.module(module).dir.join(name);
        if self.links.is_empty() { self.file_at.get(&path).map(|&id| self.file(id)) } else { self.file_at(&path) }
    }

    pub fn modules(&self) -> &[Module] {
        &self.modules
    }

    pub fn module(&self, id: ModuleId) -> &Module {
        &self.modules[id.index()]
    }

    pub fn module_at(&self, dir: &Path) -> Option<ModuleId> {
        look_up(&self.module_at, dir)
    }

    /// The same question for a path with no `..` and no link in it, which spares asking the disk.
    pub fn module_in(&self, dir: &Path) -> Option<ModuleId> {
        self.module_at.get(dir).copied()
    }

    /// The trees of those of a module's files of one kind that parse.
    pub fn trees(&self, module: ModuleId, kind: FileKind) -> impl Iterator<Item = &Tree> {
        self.members(module, kind).filter_map(|file| file.tree().ok())
    }

    pub fn members(&self, module: ModuleId, kind: FileKind) -> impl Iterator<Item = &File> {
        self.module(module).members.iter().map(|member| self.file(member.file)).filter(move |file| file.kind == kind)
    }

    /// A module's top-level blocks of one type.
    pub fn blocks<'a>(&'a self, module: ModuleId, block_type: &'a str) -> impl Iterator<Item = Node<'a>> {
        let files = self.members(module, FileKind::Config).filter(move |file| file.may_hold(block_type));
        files.filter_map(|file| file.tree().ok()).flat_map(move |tree| tree.root().entries_named(block_type))
    }

    pub fn template_calls(&self, module: ModuleId) -> impl Iterator<Item = Node<'_>> {
        let files = self.members(module, FileKind::Config).filter(|file| file.mentions("templatefile"));
        let nodes = files.filter_map(|file| file.tree().ok()).flat_map(|tree| tree.root().descendants());
        nodes.filter(|node| node.calls("templatefile"))
    }

    pub fn is_override(&self, module: ModuleId, file: FileId) -> bool {
        self.module(module).overrides.contains(&file)
    }

    pub fn is_selected(&self, module: ModuleId) -> bool {
        self.module(module).is_selected
    }

    /// A module that shares `file` through a link, and that the user has left out.
    pub fn sharer_left_out(&self, file: &File) -> Option<ModuleId> {
        let is_shared = file.kind == FileKind::Config && file.host.is_none() && file.modules.len() > 1;
        // What Terragrunt copies into a module belongs to the unit, and other runs of that module lack it.
        let is_linked = || self.module_in(file.dir()).is_some_and(|home| !self.module(home).is_fragment);
        let left_out =
            file.modules.iter().copied().filter(|&module| is_shared && !self.is_selected(module) && is_linked());
        left_out.min_by_key(|&module| self.module(module).dir == file.dir())
    }

    /// The folders, from any above the root to any below it, that hold an unfinished write.
    pub fn journal_folders(&self) -> impl Iterator<Item = &Path> {
        let below = self
            .unread
            .iter()
            .filter(|found| found.kind == FileKind::Prose && found.path.ends_with(JOURNAL))
            .filter_map(|found| found.path.parent());
        self.root.ancestors().skip(1).filter(|dir| dir.join(JOURNAL).exists()).chain(below)
    }

    /// The name that the repository is published under. Empty until [`Workspace::ask_repository_name`].
    pub fn repository_name(&self) -> &str {
        &self.repository_name
    }

    pub fn ask_repository_name(&mut self) {
        let origin = top_level(&self.root).and_then(|top| Source::parse(&Git::at(top).origin()?));
        let folder = || self.top_level.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        self.repository_name = origin.map_or_else(folder, |source| source.name().to_owned());
    }

    /// A path as the user would write it in a migration file or a message.
    pub fn relative(&self, path: &Path) -> String {
        relative_to(&self.root, path)
    }

    /// A module as a sentence names it.
    pub fn describe(&self, module: ModuleId) -> String {
        if self.module(module).dir == self.root { "the top-level module".to_owned() } else { self.name_of(module) }
    }

    pub fn name_of(&self, module: ModuleId) -> String {
        self.relative(&self.module(module).dir)
    }
}

/// Paths are stored without symbolic links, so one that goes through a link needs the disk.
fn look_up<Id: Copy>(table: &FxHashMap<PathBuf, Id>, path: &Path) -> Option<Id> {
    table.get(&normalize(path)).or_else(|| table.get(&path.exists().then(|| real_path(path).ok())??)).copied()
}

/// Resolves `.` and `..` without asking the disk.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::with_capacity(path.as_os_str().len());
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

pub fn relative_to(base: &Path, path: &Path) -> String {
    match pathdiff::diff_paths(path, base) {
        Some(relative) if relative.as_os_str().is_empty() => ".".to_owned(),
        relative => with_slashes(relative.as_deref().unwrap_or(path)),
    }
}

/// A path as Terraform, git and globs spell it: with `/`, on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
