//! What a word is in a file that is not understood: one of a tool that we do not know, or one that does not parse.

use std::path::Path;

use super::{Search, Word};
use crate::analysis::{Edge, SymbolKind};
use crate::syntax::Role;
use crate::workspace::{File, FileKind, ModuleId};

/// Under a key with one of these names, tools list the values of variables.
const VALUE_LISTS: [&str; 6] = ["vars", "variables", "inputs", "tfvars", "tf_vars", "terraform_vars"];

/// Whether a file with this name could be code or settings for some tool.
pub fn is_loadable(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_record = || {
        name.match_indices('.').any(|(dot, _)| {
            let (before, after) = (&name[..dot], &name[dot + 1..]);
            before.ends_with("lock")
                || ["tfstate", "tfplan", "tflint", "terraform-docs"].iter().any(|word| after.starts_with(word))
        })
    };
    let extensions = ["yaml", "yml", "json", "toml", "jsonnet", "libsonnet", "cue", "tm", "tpl", "tmpl", "j2", "erb"];
    (name.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&extension)) || is_named_like_code(&name))
        && !is_record()
}

fn is_named_like_code(name: &str) -> bool {
    name.split('.').skip(1).any(|part| matches!(part, "tf" | "tofu" | "hcl" | "tfvars" | "tm"))
}

pub fn may_be_code(text: &str) -> bool {
    ["var", "inputs", "output", "local.", "module.", "resource "].iter().any(|word| text.contains(word))
}

impl<'a> Search<'_, '_, 'a> {
    /// A file that Atmos or Terragrunt reads as data.
    pub(super) fn in_stack(&self, word: &Word<'a>) -> Edge {
        let (index, atmos) = (self.index, self.index.atmos());
        let components =
            || self.those(|module| atmos.has_component(module) || index.is_root(module) && word.file.tree().is_err());
        match self.symbol.kind {
            SymbolKind::Variable if word.qualifiers().last() == Some(&"vars") => components(),
            SymbolKind::Variable if word.is_key() && word.parent_key() == Some("vars") => {
                match word
                    .node()
                    .filter(|key| key.role() == Role::Key)
                    .map(|key| atmos.recipients(key.parent().parent()))
                {
                    Some(recipients) => recipients.into_iter().flatten().cloned().collect(),
                    None => components(),
                }
            }
            SymbolKind::Output
                if ["!terraform.", "!store", "outputs."].iter().any(|call| word.before().contains(call)) =>
            {
                match atmos.output_reads(word.text()).iter().find(|(place, _)| *place == word.place()) {
                    Some((_, edge)) => edge.clone(),
                    // It is the name of the component or the stack, which the output follows.
                    None if word.before().ends_with(' ')
                        && word.after().trim_start().starts_with(|c| c != '#' && c != '/' && c != '|')
                        && word.after().starts_with(' ') =>
                    {
                        Edge::Outside
                    }
                    None => components(),
                }
            }
            _ => Edge::Outside,
        }
    }

    pub(super) fn in_foreign_file(&self, word: &Word<'a>) -> Edge {
        let (file, symbol) = (word.file, self.symbol);
        let name = file.path.file_name().unwrap_or_default().to_string_lossy();
        let is_code = || is_named_like_code(&name) || self.is_named_by_a_tool(file);
        if word.is_reference_to(symbol) && symbol.kind != SymbolKind::Output {
            let is_open = is_code() && !self.is_declared_beside(file);
            // Tools that generate code do so for the folders below their own files.
            let is_above = |module| file.kind == FileKind::Settings && self.dir(module).starts_with(file.dir());
            let is_imported = self.is_named_by_a_tool(file) || file.kind == FileKind::Settings && name.contains(".tm.");
            let may_mean = |module| is_imported || is_above(module) || self.is_near(file, module);
            let named = if is_open { self.those(may_mean) } else { Edge::Outside };
            return [named, self.in_source_of_unread_code(word)].into_iter().collect();
        }
        let is_use = match symbol.kind {
            SymbolKind::Variable => {
                let is_listed = || word.parent_key().is_some_and(|key| VALUE_LISTS.contains(&key));
                let is_argument = || {
                    let is_in_call = word.node().is_none_or(|key| key.parent().owner().name() == "module");
                    is_in_call && file.mentions("source") && is_code()
                };
                word.is_on_command_line() || word.is_key() && (is_listed() || is_argument() || name.contains(".tfvars"))
            }
            SymbolKind::Output => matches!(word.qualifiers()[..], [.., "outputs"] | ["module", _]),
            _ => false,
        };
        let is_of_any_unit = file.kind == FileKind::Settings
            && self.index.units().all.iter().any(|unit| !unit.config.unknown_includes.is_empty());
        if is_use {
            self.those(|module| self.is_near(file, module) || is_of_any_unit && self.index.is_root(module))
        } else {
            Edge::Outside
        }
    }

    /// Where Terragrunt generates code that cannot be read, a script or any other file may be what it is made from.
    pub(super) fn in_source_of_unread_code(&self, word: &Word<'a>) -> Edge {
        let is_reference = self.symbol.kind != SymbolKind::Output && word.is_reference_to(self.symbol);
        let has_unread_code = |module| self.index.unread_code(module).next().is_some();
        let edge = if is_reference { self.those(has_unread_code) } else { Edge::Outside };
        if edge == Edge::Outside || self.is_declared_beside(word.file) { Edge::Outside } else { edge }
    }

    fn dir(&self, module: ModuleId) -> &'a Path {
        &self.index.workspace.module(module).dir
    }

    /// Whether a file lies in the module's folder, or names that folder.
    fn is_near(&self, file: &File, module: ModuleId) -> bool {
        let path = self.index.workspace.name_of(module);
        let ending = path.rmatch_indices('/').nth(1).map_or(&*path, |(slash, _)| &path[slash + 1..]);
        let text = file.text().replace("//", "/");
        let is_named = text.match_indices(ending).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + ending.len()..]);
            // One word alone is a folder only where it is written as one.
            let is_path = ending.contains('/')
                || before.ends_with('/')
                || ["dir", "path", "source", "module", "component", "root"]
                    .iter()
                    .any(|key| before.rsplit('\n').next().is_some_and(|line| line.contains(key)));
            is_path
                && !before.ends_with(char::is_alphanumeric)
                && !after.starts_with(|c: char| c.is_alphanumeric() || "_-.".contains(c))
        });
        file.dir() == self.dir(module) || is_named && path != "."
    }

    fn is_named_by_a_tool(&self, file: &File) -> bool {
        let name = file.path.file_name().unwrap_or_default().to_string_lossy();
        self.tool_files.iter().any(|other| other.id != file.id && other.mentions(&name))
    }

    /// Whether the files of the same tool declare the name themselves, as Packer's do.
    fn is_declared_beside(&self, file: &File) -> bool {
        let (kind, name) = (self.symbol.kind, self.symbol.name);
        let declares = |line: &str| match kind {
            SymbolKind::Local => {
                line.trim_start().strip_prefix(name).is_some_and(|rest| rest.trim_start().starts_with('='))
            }
            _ => line.trim_start().starts_with(kind.keyword()) && line.contains(&format!("\"{name}\"")),
        };
        let mut siblings =
            self.index.workspace.files().iter().filter(|other| other.kind == file.kind && other.dir() == file.dir());
        !self.is_named_by_a_tool(file) && siblings.any(|other| other.text().lines().any(declares))
    }
}
