//! Stages the respelling of 0.11 syntax, so that the `legacy` rules have trees to work on.
//! Whatever no accepted change takes up is undone afterwards.

use std::sync::Arc;

use rayon::prelude::*;

use crate::analysis::dialect::modern_syntax;
use crate::engine::staging::edited;
use crate::rules::legacy::Respelled;
use crate::syntax::hcl1::{self, Respelling};
use crate::syntax::{Edit, Grammar, Kind, Node, Patch, Tree};
use crate::workspace::{File, FileKind, Workspace};

/// Whether today's Terraform rejects a file, as far as has been seen, and 0.11 might not.
pub fn is_rejected(file: &File) -> bool {
    // Any other argument at the top level was an error in 0.11 too.
    let is_block_as_map = |entry: Node| {
        entry.kind() == Kind::Attribute
            && entry.value().kind() == Kind::Object
            && matches!(
                entry.name(),
                "terraform" | "locals" | "variable" | "output" | "module" | "resource" | "data" | "provider"
            )
    };
    let has_block_as_map = || {
        file.kind == FileKind::Config
            && file.is_selected
            && file.tree().is_ok_and(|tree| tree.root().entries().any(is_block_as_map))
    };
    file.is_known_to_be_faulty() || has_block_as_map()
}

pub fn parses_as_0_11(file: &File) -> bool {
    respelling_of(file).is_some()
}

fn respelling_of(file: &File) -> Option<(Respelling, Tree, Arc<str>, Vec<Patch>)> {
    let mut respelling = match (file.kind, file.grammar) {
        (FileKind::Config | FileKind::Values, Grammar::Hcl) => {
            hcl1::respell(file.text(), file.kind == FileKind::Values)
        }
        (FileKind::Config, Grammar::JsonBlocks) => hcl1::json::respell(file.text()),
        _ => return None,
    }
    .ok()?;
    respelling.was_rejected = is_rejected(file);
    let attempt = |respelling: &Respelling| {
        let edits: Vec<&Edit> = respelling.structure.iter().chain(&respelling.literals).collect();
        edits.first()?;
        let (text, patches) = edited(file, &edits)?;
        let text: Arc<str> = text.into();
        let tree = file.parse(text.clone()).ok().filter(|tree| tree.comments().len() >= respelling.comments)?;
        Some((tree, text, patches))
    };
    let mut result = attempt(&respelling);
    // In a file that is partly modern, the literals are modern too.
    if result.as_ref().is_none_or(|(tree, ..)| modern_syntax(tree.root()).is_some()) && !respelling.literals.is_empty()
    {
        let literals = std::mem::take(&mut respelling.literals);
        match attempt(&respelling).filter(|(tree, ..)| modern_syntax(tree.root()).is_some()) {
            Some(modern) => (result, respelling.crlf_heredocs) = (Some(modern), Vec::new()),
            None => respelling.literals = literals,
        }
    }
    result.map(|(tree, text, patches)| (respelling, tree, text, patches))
}

/// Respells those of the `wanted` files that need it and have not had it.
pub fn stage(workspace: &mut Workspace, respelled: &mut Respelled, wanted: impl Fn(&File) -> bool + Sync) {
    let files = workspace.files().par_iter().filter(|file| !respelled.contains_key(&file.id) && wanted(file));
    let results: Vec<_> = files.filter_map(respelling_of).collect();
    for (respelling, tree, text, patches) in results {
        let file = tree.file();
        workspace.file_mut(file).stage(text, Some(tree), patches);
        respelled.insert(file, respelling);
    }
}
