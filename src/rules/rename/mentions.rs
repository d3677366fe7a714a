//! What lies around the configuration: scripts, documents, and callers of a published version.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::change::Change;
use super::{RULE, Rename};
use crate::analysis::residue::{Word, occurrences};
use crate::analysis::{Index, Symbol, SymbolKind};
use crate::rules::{Finding, Severity};
use crate::syntax::{Kind, Node, Place, layout};
use crate::workspace::{FileKind, ModuleId, Source, Workspace, relative_to};

/// Gathered once for all renames of a run.
pub struct Mentions<'a> {
    by_name: FxHashMap<&'a str, Vec<Word<'a>>>,
    pinned_callers: FxHashMap<ModuleId, Vec<Place>>,
}

impl<'a> Mentions<'a> {
    pub fn find<'r>(workspace: &'a Workspace, renames: impl Iterator<Item = &'r Rename> + Clone) -> Self {
        let files = workspace
            .files()
            .iter()
            .filter(|file| file.kind == FileKind::Prose || file.kind == FileKind::Config && file.mentions("TF_VAR_"));
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for word in occurrences(files.collect(), renames.clone().map(|rename| &*rename.from).collect::<FxHashSet<_>>())
        {
            if word.file.kind == FileKind::Prose || word.is_on_command_line() {
                by_name.entry(word.text()).or_default().push(word);
            }
        }
        let visible = renames.filter(|rename| matches!(rename.kind, SymbolKind::Output | SymbolKind::Variable));
        Self { by_name, pinned_callers: pinned_callers(workspace, visible.map(|rename| rename.module).collect()) }
    }

    /// Changes the scripts that can only mean this variable, and lists all else.
    pub fn settle(&self, change: &mut Change<'_, '_, 'a>, rename: &Rename, edited: &[Place]) {
        let (index, workspace) = (change.index, change.index.workspace);
        let mut mentions = Vec::new();
        for in_file in
            self.by_name.get(&*rename.from).map_or(&[][..], Vec::as_slice).chunk_by(|a, b| a.file.id == b.file.id)
        {
            let is_edited = |word: &Word| {
                edited.iter().any(|place| place.file == word.file.id && place.span.contains(word.place().span))
            };
            let words: Vec<&Word> =
                in_file.iter().filter(|word| is_mention(workspace, word, rename) && !is_edited(word)).collect();
            let is_setting =
                |word: &&Word| index.scripts().named(&rename.from).iter().any(|setting| setting.place == word.place());
            // The name of a CI secret is not ours to change.
            let is_secret = |word: &&Word| word.before().ends_with(".TF_VAR_");
            let only_sets = rename.kind == SymbolKind::Variable
                && !rename.to.is_empty()
                && words.iter().any(is_setting)
                && words.iter().all(|word| is_setting(word) || is_secret(word))
                && in_file[0].file.protection.is_none();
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
        let pinned = self
            .pinned_callers
            .get(&rename.module)
            .filter(|_| matches!(rename.kind, SymbolKind::Output | SymbolKind::Variable));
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

fn is_mention(workspace: &Workspace, word: &Word, rename: &Rename) -> bool {
    let (file, dir, before) = (word.file, &workspace.module(rename.module).dir, word.before());
    let is_markdown = file.path.extension().is_some_and(|extension| extension == "md");
    match rename.kind {
        SymbolKind::Variable if word.is_on_command_line() => true,
        _ if file.kind != FileKind::Prose => false,
        SymbolKind::Output if before.contains(" output ") || before.ends_with("outputs.") => true,
        SymbolKind::Variable | SymbolKind::Output => {
            let is_code = before.ends_with(['`', '.']) || word.after().trim_start_matches(' ').starts_with('=');
            let names_folder =
                || dir.file_name().is_some_and(|folder| file.mentions(&format!("/{}\"", folder.display())));
            is_markdown && is_code && (file.dir() == dir || names_folder())
        }
        _ => {
            let prefix = Symbol { name: "", ..rename.old() }.to_string();
            before.ends_with(&prefix) && (file.path.starts_with(dir) || !is_markdown)
        }
    }
}

/// The calls that name one of `modules` by the address of this repository.
fn pinned_callers(workspace: &Workspace, modules: FxHashSet<ModuleId>) -> FxHashMap<ModuleId, Vec<Place>> {
    let folder = |module| relative_to(workspace.top_level(), &workspace.module(module).dir);
    let by_folder: FxHashMap<String, ModuleId> = modules.into_iter().map(|module| (folder(module), module)).collect();
    let repository = workspace.repository_name();
    // A registry address has only the last part of `terraform-PROVIDER-NAME`.
    let needles = by_folder
        .keys()
        .map(|folder| if folder == "." { repository.rsplit('-').next().unwrap_or_default() } else { folder });
    let files = workspace.files().iter().filter(|file| matches!(file.kind, FileKind::Config | FileKind::Settings));
    let mut files: Vec<_> = occurrences(files.collect(), needles).into_iter().map(|word| word.file).collect();
    files.dedup_by_key(|file| file.id);

    let mut callers: FxHashMap<_, Vec<_>> = FxHashMap::default();
    let blocks = files.iter().filter_map(|file| file.tree().ok()).flat_map(|tree| tree.root().entries());
    let sources = blocks
        .filter(|block| matches!(block.name(), "module" | "terraform"))
        .filter_map(|block| block.value_of("source"));
    for address in sources.flat_map(Node::descendants).filter(|node| node.kind() == Kind::String) {
        let module = Source::parse(address.name()).and_then(|source| match &*source.subfolder {
            "" => by_folder.get(".").filter(|_| source.name() == repository),
            subfolder => by_folder.get(subfolder),
        });
        module.into_iter().for_each(|&module| callers.entry(module).or_default().push(address.place()));
    }
    callers
}
