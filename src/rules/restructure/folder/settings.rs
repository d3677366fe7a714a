//! The paths and globs in tfmigrate's own files.

use std::path::Path;

use super::shift::Spelling;
use super::{Mover, RULE};
use crate::rules::restructure::listed_in;
use crate::rules::{Finding, Severity};
use crate::syntax::{Edit, Kind, Node, literal};
use crate::workspace::{File, FileKind, Globs};

/// The arguments of `tfmigrate.hcl` that hold paths.
const PATHS: [&str; 7] = ["exclude", "schemas", "paths", "reader", "producer", "caller", "module"];

impl<'a> Mover<'_, '_, 'a> {
    pub(super) fn is_own_settings(&self, file: &File) -> bool {
        file.is_named("tfmigrate.hcl")
    }

    pub(super) fn mend_settings(&mut self) {
        for file in self.index.workspace.files() {
            let is_migration = file.kind == FileKind::Migration;
            let Some(tree) = (is_migration || self.is_own_settings(file)).then(|| file.tree().ok()).flatten() else {
                continue;
            };
            // The paths in the file of a published release are those that it had then.
            if is_migration && tree.root().entry("source").is_some() {
                continue;
            }
            let base = if is_migration { file.dir().parent().unwrap_or(file.dir()) } else { file.dir() };
            for node in tree.root().descendants() {
                let argument = listed_in(node).filter(|_| node.kind() == Kind::String).map(Node::name);
                match node.label(0) {
                    Some(label) if node.name() == "module" && label.name().starts_with('.') => {
                        self.mend_glob(label, base, Spelling::Dotted)
                    }
                    _ if argument.is_some_and(|name| {
                        if is_migration {
                            name == "module" && node.top_level().name() == "rename"
                        } else {
                            PATHS.contains(&name)
                        }
                    }) =>
                    {
                        self.mend_glob(node, base, Spelling::Plain);
                    }
                    _ => {}
                }
            }
        }
    }

    fn mend_glob(&mut self, string: Node<'a>, base: &Path, spelling: Spelling) {
        let (shift, text) = (self.shift, literal::decode(string.name()));
        let start = text.len() - text.trim_start_matches(['!', '/']).len();
        let end = text
            .find(['*', '?', '[', '{'])
            .map_or(text.len(), |wild| super::code::folder_part(&text[..wild]).len())
            .max(start);
        let new = format!("{}{}{}", &text[..start], shift.respell(base, &text[start..end], spelling), &text[end..]);
        if new != text {
            return self.change.edits.push((string.file(), Edit::replace(string.name_span(), literal::escape(&new))));
        }
        let Some(glob) = Globs::new(base, [&new]).ok().filter(|_| !shift.moves(base)) else { return };
        let mut folders =
            self.index.workspace.modules().iter().map(|module| &module.dir).filter(|dir| shift.moves(dir));
        if folders.any(|dir| glob.matches(dir, true) != glob.matches(&shift.apply(dir), true)) {
            let note = Finding::new(
                &RULE,
                Severity::Note,
                string.place(),
                "this glob matches the folder's old path or its new one, but not both",
            );
            self.change.remarks.push(note.help("change it if it is meant for that folder"));
        }
    }
}
