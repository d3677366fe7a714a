//! What lies around the configuration: scripts, documents, and callers of a published version.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::change::Change;
use super::published::Published;
use super::{RULE, Rename};
use crate::analysis::residue::{Word, WordFinder};
use crate::analysis::{Index, Symbol, SymbolKind};
use crate::rules::{Finding, Severity};
use crate::syntax::{FileId, Place, layout};
use crate::workspace::{File, FileKind, ModuleId, Workspace};

/// Gathered once for all renames of a run.
pub struct Mentions<'a> {
    by_name: FxHashMap<&'a str, Vec<InFile<'a>>>,
    /// For each document, the folder names that end a quoted path in it, as `net` does in `source = "./net"`.
    quoted_folders: FxHashMap<FileId, FxHashSet<&'a str>>,
    pinned_callers: FxHashMap<ModuleId, Vec<Place>>,
}

/// The occurrences of one name in one file.
struct InFile<'a> {
    file: &'a File,
    words: Vec<Word<'a>>,
    /// One of them is part of a command, which may be for any module.
    has_command: bool,
}

impl<'a> Mentions<'a> {
    pub fn find<'r>(workspace: &'a Workspace, renames: impl Iterator<Item = &'r Rename> + Clone) -> Self {
        let visible = renames.clone().filter(|rename| matches!(rename.kind, SymbolKind::Output | SymbolKind::Variable));
        let published = Published::new(workspace, visible.map(|rename| rename.module));
        let finder = WordFinder::new(renames.map(|rename| &*rename.from));
        // Both searches are made in one pass, so that a text is fetched from memory once.
        let search = |file: &'a File| {
            let is_searched = file.kind == FileKind::Prose || file.kind == FileKind::Config && file.mentions("TF_VAR_");
            (if is_searched { finder.in_file(file).collect() } else { Vec::new() }, published.calls_in(file))
        };
        let (words, calls): (Vec<Vec<Word>>, Vec<_>) = workspace.files().par_iter().map(search).unzip();
        let (mut by_name, mut quoted_folders) = (FxHashMap::<_, Vec<InFile>>::default(), FxHashMap::default());
        for word in
            words.into_iter().flatten().filter(|word| word.file.kind == FileKind::Prose || word.is_on_command_line())
        {
            let (file, files) = (word.file, by_name.entry(word.text()).or_default());
            let earlier = files.pop_if(|last| last.file.id == file.id);
            let mut in_file = earlier.unwrap_or(InFile { file, words: Vec::new(), has_command: false });
            in_file.has_command |= word.is_on_command_line() || is_read_as_output(&word);
            in_file.words.push(word);
            files.push(in_file);
            if is_markdown(file) {
                quoted_folders.entry(file.id).or_insert_with(|| folders_quoted_in(file.text()));
            }
        }
        let mut pinned_callers: FxHashMap<_, Vec<_>> = FxHashMap::default();
        calls.into_iter().flatten().for_each(|(module, place)| pinned_callers.entry(module).or_default().push(place));
        Self { by_name, quoted_folders, pinned_callers }
    }

    /// Whether a file is Markdown that lies in `dir`, or shows a call of it.
    fn documents(&self, file: &File, dir: &Path) -> bool {
        self.quoted_folders.get(&file.id).is_some_and(|folders| {
            file.dir() == dir || dir.file_name().is_some_and(|name| folders.contains(&*name.to_string_lossy()))
        })
    }

    /// Changes the scripts that can only mean this variable, and lists all else.
    pub fn settle(&self, change: &mut Change<'_, '_, 'a>, rename: &Rename, edited: &[Place]) {
        let (index, workspace) = (change.index, change.index.workspace);
        let mut mentions = Vec::new();
        let is_visible = matches!(rename.kind, SymbolKind::Output | SymbolKind::Variable);
        for InFile { file, words: in_file, has_command } in self.by_name.get(&*rename.from).into_iter().flatten() {
            let is_its_document = self.documents(file, &workspace.module(rename.module).dir);
            if is_visible && !has_command && !is_its_document {
                continue;
            }
            let is_edited = |word: &Word| {
                edited.iter().any(|place| place.file == word.file.id && place.span.contains(word.place().span))
            };
            let words: Vec<&Word> = in_file
                .iter()
                .filter(|word| is_mention(workspace, word, rename, is_its_document) && !is_edited(word))
                .collect();
            let is_setting =
                |word: &&Word| index.scripts().named(&rename.from).iter().any(|setting| setting.place == word.place());
            // The name of a CI secret is not ours to change.
            let is_secret = |word: &&Word| word.before().ends_with(".TF_VAR_");
            let only_sets = rename.kind == SymbolKind::Variable
                && !rename.to.is_empty()
                && words.iter().any(is_setting)
                && words.iter().all(|word| is_setting(word) || is_secret(word))
                && file.protection.is_none();
            let targets = if only_sets { modules_run_by(index, &in_file[0], rename.old()) } else { Vec::new() };
            let renamed =
                targets.iter().filter(|module| change.renamed_together(&rename.from).contains(module)).count();
            match renamed {
                0 if only_sets => {}
                _ if only_sets && renamed == targets.len() => {
                    words.into_iter().filter(is_setting).for_each(|word| change.text(word.place(), &rename.to));
                }
                _ => mentions.extend(words.iter().map(|word| word.place())),
            }
        }
        mentions.dedup_by_key(|place| {
            (place.file, layout::line_start(workspace.file(place.file).text(), place.span.start()))
        });
        let message = format!("`{}` also appears in scripts or documents", rename.from);
        change.remarks.extend(listing(&mentions, message, "change those by hand, if they refer to it"));
        let pinned = self.pinned_callers.get(&rename.module).filter(|_| is_visible);
        change.remarks.extend(listing(
            pinned.map_or(&[], Vec::as_slice),
            "these callers use a published version of the module, and are left as they are".to_owned(),
            "record the rename with `--save`; `tfmigrate bump` then moves them to the next release",
        ));
    }
}

fn listing(places: &[Place], message: String, help: &'static str) -> Option<Finding> {
    let finding = Finding::new(&RULE, Severity::Note, *places.first()?, message).help(help);
    Some(Finding { related: places.iter().map(|&place| ("".into(), place)).collect(), ..finding })
}

/// The root modules with this variable that a script may run: those that it lies in or names, or else all.
fn modules_run_by(index: &Index, setting: &Word, variable: Symbol) -> Vec<ModuleId> {
    let (workspace, script) = (index.workspace, setting.file);
    let label = format!("\"{}\"", variable.name);
    let declares = |&module: &ModuleId| {
        workspace.members(module, FileKind::Config).any(|file| file.mentions(&label))
            && index.scope(module).declares(variable)
            && index.is_root(module)
    };
    let beside = workspace.module_at(script.dir()).filter(declares);
    if let Some(module) = beside.filter(|_| script.dir() != workspace.root()) {
        return vec![module];
    }
    let all: Vec<ModuleId> = workspace
        .modules()
        .iter()
        .filter(|module| !module.is_fragment)
        .map(|module| module.id)
        .filter(declares)
        .collect();
    let is_named = |&module: &ModuleId| {
        Some(workspace.name_of(module)).is_some_and(|path| path.contains('/') && script.mentions(&path))
    };
    // A path that is put together, as in `envs/$name`, may be that of any.
    let is_computed = |&module: &ModuleId| {
        let path = workspace.name_of(module);
        Path::new(&path).ancestors().skip(1).any(|above| script.mentions(&format!("{}/$", above.display())))
    };
    if all.iter().any(is_named) {
        all.into_iter().filter(|module| is_named(module) || is_computed(module)).collect()
    } else {
        all
    }
}

fn is_markdown(file: &File) -> bool {
    file.path.extension().is_some_and(|extension| extension == "md")
}

fn folders_quoted_in(text: &str) -> FxHashSet<&str> {
    let before_quotes = text.split_inclusive('"').filter_map(|part| part.strip_suffix('"'));
    before_quotes.filter_map(|path| Some(path.rsplit_once('/')?.1)).collect()
}

fn is_read_as_output(word: &Word) -> bool {
    word.before().contains(" output ") || word.before().ends_with("outputs.")
}

fn is_mention(workspace: &Workspace, word: &Word, rename: &Rename, is_in_its_document: bool) -> bool {
    let (file, dir, before) = (word.file, &workspace.module(rename.module).dir, word.before());
    match rename.kind {
        SymbolKind::Variable if word.is_on_command_line() => true,
        _ if file.kind != FileKind::Prose => false,
        SymbolKind::Output if is_read_as_output(word) => true,
        SymbolKind::Variable | SymbolKind::Output => {
            is_in_its_document
                && (before.ends_with(['`', '.']) || word.after().trim_start_matches(' ').starts_with('='))
        }
        _ => {
            let prefix = Symbol { name: "", ..rename.old() }.to_string();
            before.ends_with(&prefix) && (file.path.starts_with(dir) || !is_markdown(file))
        }
    }
}
