mod examples;
mod properties;

use super::Edited;
use crate::syntax::{self, FileId, Grammar, Patch, Tree, layout};

#[track_caller]
fn parse(text: &str, grammar: Grammar) -> Tree {
    syntax::parse(FileId(0), text.into(), grammar).unwrap_or_else(|error| panic!("{error:?} in:\n{text}"))
}

/// Makes the edits that are in `tree`, and realigns as the engine does.
#[track_caller]
fn applied(tree: &Tree, edited: &Edited) -> String {
    let edits = edited.edits.iter().filter(|(file, _)| *file == tree.file()).map(|(_, edit)| edit);
    let Some((text, patch)) = Patch::apply(tree.text(), edits) else {
        panic!("{:#?} overlap in:\n{}", edited.edits, tree.text());
    };
    if tree.is_json() {
        return text;
    }
    Patch::apply(&text, &layout::realign(tree.text(), &text, &patch)).unwrap().0
}
