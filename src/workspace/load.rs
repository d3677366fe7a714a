//! Builds a workspace: sorts the files under the root into modules.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::checkout::{Survey, survey};
use super::disk::Disk;
use super::read::read;
use super::walk::Found;
use super::{File, FileKind, Member, Module, ModuleId, Selection, Workspace, top_level, version};
use crate::syntax::FileId;

impl Workspace {
    /// The files that pass `reads_ahead` are read although nothing has asked for them yet. It costs little,
    /// since sorting the others keeps only one thread busy.
    pub fn load(root: PathBuf, selection: Selection, reads_ahead: impl Fn(&Path, FileKind) -> bool + Sync) -> Self {
        let Survey { mut files, omissions } = survey(&root, &selection.paths);
        let mut unread: Vec<Found> = files.extract_if(.., |found| found.text.is_none()).collect();
        let mut workspace = Self { omissions, ..Self::empty(root, selection) };
        let read_ahead = || {
            let wanted = unread.par_iter_mut().filter(|found| reads_ahead(&found.path, found.kind));
            wanted.for_each(|found| found.text = Some(read(&found.path, found.is_regular)));
        };
        rayon::join(|| workspace.sort_into_modules(files), read_ahead);
        workspace.unread = unread;
        workspace.reveal_link_targets();
        workspace
    }

    fn sort_into_modules(&mut self, files: Vec<Found>) {
        self.file_at.reserve(files.len());
        // With room for a few that are read later, so that those do not double it.
        self.files.reserve(files.len() + files.len() / 8);
        let selection = self.selection.clone();
        let chosen: FxHashSet<&Path> = selection.paths.iter().map(PathBuf::as_path).collect();
        let is_everything = chosen.contains(&*self.root);
        let mut companions = Vec::new();
        for found in files {
            let (path, kind) = (found.path.clone(), found.kind);
            let is_open = found.protection.is_none() && !selection.excluded.matches(&path, false);
            let is_selected = is_open && (is_everything || path.ancestors().any(|dir| chosen.contains(dir)));
            let id = self.add(found);
            let file = &mut self.files[id.0 as usize];
            file.is_selected |= is_selected && file.protection.is_none();
            match kind {
                FileKind::Config => self.add_config(id, &path, is_selected),
                _ => companions.push((id, path)),
            }
        }
        self.attach(companions);
    }

    /// A workspace of one module made of `files`, which need not be on disk.
    pub fn of_texts(root: PathBuf, files: Vec<(PathBuf, String)>) -> Self {
        let mut workspace = Self::empty(root, Selection::default());
        for (path, text) in files {
            let path = workspace.root.join(path);
            let id = workspace.add(Found { text: Some(Ok(text.into())), ..Found::new(path.clone()) });
            if workspace.file(id).kind == FileKind::Config {
                workspace.add_config(id, &path, true);
            }
        }
        workspace
    }

    fn empty(root: PathBuf, selection: Selection) -> Self {
        let (files, modules, file_at, module_at, unread, generated, links, omissions) = Default::default();
        let top_level = top_level(&root).unwrap_or(&root).to_owned();
        Self {
            root,
            top_level,
            selection,
            files,
            modules,
            file_at,
            module_at,
            unread,
            generated,
            links,
            omissions,
            repository_name: String::new(),
            disk: Disk::default(),
        }
    }

    /// Adds a file once, however many links lead to it.
    pub(super) fn add(&mut self, found: Found) -> FileId {
        let is_link = found.target.is_some();
        self.links.extend(is_link.then(|| found.path.clone()));
        let path = found.target.unwrap_or(found.path);
        let id = *self.file_at.entry(path.clone()).or_insert(FileId(self.files.len() as u32));
        if id.0 as usize == self.files.len() {
            let text = found.text.unwrap_or_else(|| read(&path, found.is_regular));
            let mut file = File::new(id, path, found.kind, found.grammar, text);
            // A link says nothing of whether git ignores its target.
            file.is_private = true;
            if self.selection.excluded.matches(&file.path, false) {
                file.protection = Some(super::EXCLUDED);
            } else if is_link && !file.path.starts_with(&self.root) {
                file.protection = Some(super::OUTSIDE_ROOT);
            }
            self.files.push(file);
        }
        if !is_link {
            let file = &mut self.files[id.0 as usize];
            (file.is_private, file.protection) = (found.is_ignored, file.protection.or(found.protection));
            file.is_selected &= file.protection.is_none();
        }
        id
    }

    /// A link's target may have a name that tells nothing, and so be listed among the unread files.
    fn reveal_link_targets(&mut self) {
        if !self.links.is_empty() {
            let targets: Vec<Found> =
                self.unread.extract_if(.., |found| self.file_at.contains_key(&found.path)).collect();
            for found in targets {
                self.add(found);
            }
        }
    }

    fn add_config(&mut self, file: FileId, path: &Path, is_selected: bool) {
        let dir = path.parent().unwrap_or(path);
        // The walk yields the files of a folder together.
        let known = self.modules.last().filter(|last| last.dir.as_os_str() == dir.as_os_str()).map(|last| last.id);
        let id = known.or_else(|| self.module_at.get(dir).copied()).unwrap_or_else(|| {
            let id = ModuleId(self.modules.len() as u32);
            self.modules.push(Module::new(id, dir.to_owned()));
            self.module_at.insert(dir.to_owned(), id);
            id
        });
        self.modules[id.index()].is_selected |= is_selected;
        self.add_member(id, file, path);
    }

    /// A new module may be where calls lead that led nowhere before.
    fn add_config_later(&mut self, file: FileId, path: &Path, is_selected: bool) {
        let known = self.modules.len();
        self.add_config(file, path, is_selected);
        if self.modules.len() > known {
            self.modules.iter_mut().for_each(|module| drop(module.memo.take()));
        }
    }

    /// Makes `file` part of a module, which sees it at `path`.
    pub fn add_member(&mut self, module: ModuleId, file: FileId, path: &Path) {
        if self.file(file).modules.last() != Some(&module) {
            self.files[file.0 as usize].modules.push(module);
            let module = &mut self.modules[module.index()];
            module.memo.take();
            let member = Member::new(file, path, &module.dir);
            module.overrides.extend(member.is_override.then_some(file));
            module.members.push(member);
        }
    }

    pub fn nearest_module(&self, path: &Path) -> Option<ModuleId> {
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
            let pin = (!pins.is_empty()).then(|| dir.ancestors().find_map(|dir| pins.get(dir).copied())).flatten();
            let parent = self.nearest_module(dir);
            self.modules[index].version_pin = pin;
            if let Some(parent) = parent {
                self.modules[parent.index()].has_submodules = true;
            }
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

    /// Adds a file that exists only in an editor.
    pub(super) fn add_unsaved(&mut self, found: Found) {
        let (path, kind) = (found.path.clone(), found.kind);
        let id = self.add(found);
        let is_selected = self.file(id).protection.is_none();
        self.file_mut(id).is_selected = is_selected;
        match (kind, self.nearest_module(&path)) {
            (FileKind::Config, _) => self.add_config_later(id, &path, is_selected),
            (_, module) => module.into_iter().for_each(|module| self.add_member(module, id, &path)),
        }
    }

    /// Adds an empty file that this run will create, to its module if it is code. The module may be new too.
    pub fn create(&mut self, path: PathBuf) -> FileId {
        let id = self.add(Found { text: Some(Ok("".into())), ..Found::new(path.clone()) });
        self.file_mut(id).is_new = true;
        if self.file(id).kind == FileKind::Config {
            self.add_config_later(id, &path, false);
        }
        id
    }

    /// A file that has changed, appeared or gone since the tree was read.
    ///
    /// What was only read counts too, since the edits were worked out from it.
    pub fn first_change_on_disk(&self) -> Option<PathBuf> {
        let is_as_read = |file: &File, text: Result<&str, &super::Fault>| {
            text.map_or(file.original().is_empty(), |text| text == file.original())
        };
        let links: FxHashSet<&PathBuf> = self.links.iter().collect();
        let mut is_compared = vec![false; self.files.len()];
        for found in survey(&self.root, &self.selection.paths).files {
            let Some(text) = &found.text else { continue };
            let known = self.file_at.get(found.target.as_ref().unwrap_or(&found.path)).map(|&id| self.file(id));
            match known.filter(|file| !file.is_new && (found.target.is_none() || links.contains(&found.path))) {
                Some(file) if is_as_read(file, text.as_deref()) => is_compared[file.id.0 as usize] = true,
                _ => return Some(found.path),
            }
        }
        let differs = |file: &&File| match file.is_new {
            true => file.path.symlink_metadata().is_ok(),
            false => !file.path.exists() || !is_as_read(file, read(&file.path, file.path.is_file()).as_deref()),
        };
        let others = self.files.par_iter().filter(|file| !is_compared[file.id.0 as usize] && file.host.is_none());
        others
            .filter(|file| file.is_changed() || file.kind.is_parsed())
            .find_first(differs)
            .map(|file| file.path.clone())
    }
}
