//! Text in, tree out; and byte-range edits that give text back.
//!
//! A tree is never printed. Every change is an [`Edit`] of the original bytes.

mod edit;
mod editor;
mod error;
pub mod format_string;
pub mod hcl1;
mod json;
pub mod layout;
mod lexer;
pub mod literal;
mod native;
pub mod parens;
mod positions;
mod renamed;
mod span;
mod tree;
mod view;
mod yaml;

use std::sync::Arc;

pub use edit::{Edit, Patch};
pub use editor::{Code, EditError, Edited, Editor, Entry, Obstacle, Position, respell};
pub use error::{Problem, SyntaxError};
pub use positions::Positions;
pub use span::{FileId, Place, Span};
pub use tree::{Kind, Node, NodeId, Operator, Role, Tree};
pub use view::{Argument, Block};

/// The languages that a file can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    Hcl,
    /// A `.tf.json` file: blocks, with strings that are templates.
    JsonBlocks,
    /// A `.tfvars.json` file: plain data.
    JsonValues,
    /// Terragrunt's or a stack's JSON: plain entries, with strings that are templates.
    JsonTemplates,
    Yaml,
    /// A file read by `templatefile`.
    Template,
}

pub fn parse(file: FileId, text: Arc<str>, grammar: Grammar) -> Result<Tree, SyntaxError> {
    let mut builder = tree::Builder::new(&text);
    match grammar {
        Grammar::Hcl => native::file(&mut builder),
        Grammar::Template => native::template(&mut builder, &text, 0, Role::Root),
        Grammar::JsonBlocks => json::blocks(&mut builder),
        Grammar::JsonValues => json::values(&mut builder, json::Strings::Data),
        Grammar::JsonTemplates => json::values(&mut builder, json::Strings::Templates),
        Grammar::Yaml => yaml::documents(&mut builder),
    }?;
    let parts = builder.finish();
    let tree = Tree::new(file, text, grammar, parts);
    let is_overlong =
        |node: &Node| node.kind() == Kind::Traversal && node.children().nth(error::MAX_STEPS + 1).is_some();
    let overlong = tree.root().descendants().find(is_overlong).map(|traversal| traversal.span().first_byte());
    overlong.map_or(Ok(tree), |span| Err(Problem::TooManySteps.at(span)))
}
