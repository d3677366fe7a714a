//! Builds a workspace: sorts the files under the root into modules.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::read::read;
use super::walk::{Found, is_hidden, walk};
use super::{File, FileKind, Member, Module, ModuleId, Selection, Workspace, pattern, top_level, version};
use crate::syntax::{FileId, Grammar};

impl Workspace {
    pub fn load(root: PathBuf, selection: &Selection) -> Self {
        let found = walk(&root, &selection.paths);
        let mut workspace = Self::empty(root);
        workspace.file_at.reserve(found.len());
        let chosen: FxHashSet<&Path> = selection.paths.iter().map(PathBuf::as_path).collect();
        let is_everything = chosen.contains(&*workspace.root);
        let mut companions = Vec::new();
        for found in found {
            if found.text.is_none() {
                workspace.unread.push(found);
                continue;
            }
            let (path, kind) = (found.path.clone(), found.kind);
            let is_excluded = selection.excluded.matches(&path, false);
            let is_selected = !is_excluded && (is_everything || path.ancestors().any(|dir| chosen.contains(dir)));
            let id = workspace.add(found);
            let file = workspace.file_mut(id);
            if selection.excluded.matches(&file.path, false) {
                file.protection = Some("it is excluded");
            }
            file.is_selected |= is_selected && file.protection.is_none();
            match kind {
                FileKind::Config => workspace.add_config(id, &path, is_selected),
                _ => companions.push((id, path)),
            }
        }
        workspace.attach(companions);
        workspace
    }

    /// A workspace of one module made of `files`, which need not be on disk.
    pub fn of_texts(root: PathBuf, files: Vec<(PathBuf, String)>) -> Self {
        let mut workspace = Self::empty(root);
        for (path, text) in files {
            let path = workspace.root.join(path);
            let Some((kind, grammar)) = FileKind::of(&path) else { continue };
            let text = Some(Ok(text.into()));
            let id = workspace.add(Found {
                path: path.clone(),
                target: None,
                kind,
                grammar,
                is_ignored: false,
                is_regular: true,
                text,
            });
            if kind == FileKind::Config {
                workspace.add_config(id, &path, true);
            }
        }
        workspace
    }

    fn empty(root: PathBuf) -> Self {
        let (file_at, module_at) = Default::default();
        Self {
            top_level: top_level(&root).unwrap_or(&root).to_owned(),
            root,
            files: Vec::new(),
            modules: Vec::new(),
            file_at,
            module_at,
            unread: Vec::new(),
        }
    }

    /// Adds a file once, however many links lead to it.
    fn add(&mut self, found: Found) -> FileId {
        let is_link = found.target.is_some();
        let path = found.target.unwrap_or(found.path);
        let id = *self.file_at.entry(path.clone()).or_insert(FileId(self.files.len() as u32));
        if id.0 as usize == self.files.len() {
            let text = found.text.unwrap_or_else(|| read(&path, found.is_regular));
            let mut file = File::new(id, path, found.kind, found.grammar, text);
            file.is_private = is_link && is_hidden(&self.top_level, &file.path);
            if is_link && !file.path.starts_with(&self.root) {
                file.protection = Some("it is outside the root");
            }
            self.files.push(file);
        }
        if !is_link && (found.kind != FileKind::Template || self.file(id).kind == FileKind::Template) {
            self.file_mut(id).is_private = found.is_ignored;
        }
        id
    }

    fn add_config(&mut self, file: FileId, path: &Path, is_selected: bool) {
        let dir = path.parent().unwrap_or(path);
        // The walk yields the files of a folder together.
        let known = self.modules.last().filter(|last| last.dir.as_os_str() == dir.as_os_str()).map(|last| last.id);
        let id = known.or_else(|| self.module_at.get(dir).copied()).unwrap_or_else(|| {
            let id = ModuleId(self.modules.len() as u32);
            let (members, version_pin) = Default::default();
            self.modules.push(Module {
                id,
                dir: dir.to_owned(),
                members,
                version_pin,
                is_selected,
                has_submodules: false,
            });
            self.module_at.insert(dir.to_owned(), id);
            id
        });
        self.modules[id.index()].is_selected |= is_selected;
        self.add_member(id, file, path);
    }

    fn add_member(&mut self, module: ModuleId, file: FileId, path: &Path) {
        if self.file(file).modules.last() != Some(&module) {
            self.file_mut(file).modules.push(module);
            let module = &mut self.modules[module.index()];
            module.members.push(Member::new(file, path, &module.dir));
        }
    }

    fn nearest_module(&self, path: &Path) -> Option<ModuleId> {
        path.ancestors().skip(1).find_map(|dir| self.module_at.get(dir).copied())
    }

    /// Gives var files, tests and backend settings to the nearest module at or above them.
    fn attach(&mut self, companions: Vec<(FileId, PathBuf)>) {
        let mut pins: FxHashMap<PathBuf, FileId> = FxHashMap::default();
        for (id, path) in companions {
            match (self.file(id).kind, self.nearest_module(&path)) {
                (FileKind::VersionPin, _) if version::pinned(self.file(id).text()).is_some() => {
                    pins.entry(path.parent().unwrap_or(&path).to_owned()).or_insert(id);
                }
                (FileKind::Values | FileKind::Test | FileKind::Settings, Some(module)) => {
                    self.add_member(module, id, &path)
                }
                _ => {}
            }
        }
        for index in 0..self.modules.len() {
            let dir = &self.modules[index].dir;
            let (pin, parent) = (dir.ancestors().find_map(|dir| pins.get(dir).copied()), self.nearest_module(dir));
            self.modules[index].version_pin = pin;
            if let Some(parent) = parent {
                self.modules[parent.index()].has_submodules = true;
            }
        }
    }

    /// Reads the files that the modules in `readers` pass to `templatefile`.
    pub fn read_templates(&mut self, readers: &[ModuleId]) {
        let paths_in = |&module: &ModuleId| {
            let (this, calls) = (&*self, self.template_calls(module));
            calls.filter_map(move |call| pattern::template_path(this, module, call)?.canonicalize().ok())
        };
        let paths: Vec<PathBuf> = readers.par_iter().flat_map_iter(paths_in).collect();
        for path in paths {
            if path.starts_with(&self.root) {
                let (kind, grammar, is_regular) = (FileKind::Template, Grammar::Template, path.is_file());
                // Private until `read_prose` has asked git; only a rename prints a template.
                self.add(Found { path, target: None, kind, grammar, is_ignored: true, is_regular, text: None });
            }
        }
    }

    /// Reads what only a rename looks into: templates, documents and scripts.
    pub fn read_prose(&mut self) {
        self.read_templates(&self.modules.iter().map(|module| module.id).collect::<Vec<_>>());
        let templates: Vec<PathBuf> = self.files_of(FileKind::Template).map(|file| file.path.clone()).collect();
        let ignored = super::Git::at(&self.root).ignored(&templates);
        for file in self.files.iter_mut().filter(|file| file.kind == FileKind::Template) {
            file.is_private = ignored.contains(&file.path);
        }
        let mut unread = std::mem::take(&mut self.unread);
        unread.par_iter_mut().for_each(|found| found.text = Some(read(&found.path, found.is_regular)));
        for found in unread {
            self.add(found);
        }
    }

    /// Keeps selected only the modules that one of `paths` belongs to, and the migrations among them.
    pub fn narrow_to_modules_of(&mut self, paths: &[PathBuf]) {
        let files: FxHashSet<FileId> = paths.iter().filter_map(|path| Some(self.file_at(path)?.id)).collect();
        let linked = files.iter().flat_map(|&file| self.file(file).modules.iter().copied());
        let modules: FxHashSet<ModuleId> =
            paths.iter().filter_map(|path| self.module_at.get(path.parent()?).copied()).chain(linked).collect();
        self.modules.iter_mut().for_each(|module| module.is_selected &= modules.contains(&module.id));
        for file in &mut self.files {
            // A changed caller may be stale against a migration that has not changed.
            file.is_selected &= file.kind == FileKind::Migration
                || files.contains(&file.id)
                || file.modules.iter().any(|module| modules.contains(module));
        }
    }

    /// Adds an empty file that this run will create, to its module if it is code. The module may be new too.
    pub fn create(&mut self, path: PathBuf) -> FileId {
        let (kind, grammar) = FileKind::of(&path).unwrap_or((FileKind::Prose, Grammar::Hcl));
        let text = Some(Ok("".into()));
        let id = self.add(Found {
            path: path.clone(),
            target: None,
            kind,
            grammar,
            is_ignored: false,
            is_regular: true,
            text,
        });
        self.file_mut(id).is_new = true;
        if kind == FileKind::Config {
            self.add_config(id, &path, false);
        }
        id
    }
}
