//! The calls that name a module by the address of this repository, and so use a published version of it.

use std::collections::BTreeSet;

use regex::Regex;
use rustc_hash::FxHashMap;

use crate::syntax::{Kind, Node, Place};
use crate::workspace::{File, FileKind, ModuleId, Source, Workspace, relative_to};

pub struct Published<'a> {
    repository: &'a str,
    by_folder: FxHashMap<String, ModuleId>,
    /// A file that this does not match has no such call, and need not be parsed.
    hint: Option<Regex>,
}

impl<'a> Published<'a> {
    pub fn new(workspace: &'a Workspace, modules: impl Iterator<Item = ModuleId>) -> Self {
        let modules = BTreeSet::from_iter(modules);
        let folder = |module| relative_to(workspace.top_level(), &workspace.module(module).dir);
        let by_folder: FxHashMap<_, _> = modules.into_iter().map(|module| (folder(module), module)).collect();
        let repository = workspace.repository_name();
        // A registry address has only the last part of `terraform-PROVIDER-NAME`.
        let short_name = repository.rsplit('-').next().unwrap_or_default();
        let names = by_folder.keys().map(|folder| if folder == "." { short_name } else { folder });
        // Thousands of folders have few different starts.
        let starts = BTreeSet::from_iter(names.map(|name| name.chars().take(16).collect::<String>()));
        let hint = Regex::new(&Vec::from_iter(starts.iter().map(|start| regex::escape(start))).join("|")).ok();
        Self { repository, by_folder, hint }
    }

    /// Each `source` in `file` that leads to one of the modules.
    pub fn calls_in(&self, file: &File) -> Vec<(ModuleId, Place)> {
        let may_call = matches!(file.kind, FileKind::Config | FileKind::Settings)
            && !self.by_folder.is_empty()
            && self.hint.as_ref().is_none_or(|hint| hint.is_match(file.text()));
        let Some(Ok(tree)) = may_call.then(|| file.tree()) else { return Vec::new() };
        let calls = tree.root().entries().filter(|block| matches!(block.name(), "module" | "terraform"));
        let sources = calls.filter_map(|block| block.value_of("source")).flat_map(Node::descendants);
        let addresses = sources.filter(|node| node.kind() == Kind::String);
        addresses.filter_map(|address| Some((self.module_at(address.name())?, address.place()))).collect()
    }

    fn module_at(&self, address: &str) -> Option<ModuleId> {
        let source = Source::parse(address)?;
        match &*source.subfolder {
            "" => self.by_folder.get(".").filter(|_| source.name() == self.repository).copied(),
            subfolder => self.by_folder.get(subfolder).copied(),
        }
    }
}
