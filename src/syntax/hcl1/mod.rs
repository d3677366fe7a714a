//! Respells a file written for Terraform 0.11 so that today's parser reads the same thing from it.
//!
//! This is spelling only: separators, braces, names, numbers and escapes. What an expression
//! means is for the `legacy` rules, which work on the tree of the respelled text.

mod heredoc;
pub mod json;
mod layout;
mod parser;
mod structure;
mod text;

use super::literal::{continues_identifier, starts_identifier};
use super::{Edit, Span, SyntaxError};

#[derive(Debug, Default)]
pub struct Respelling {
    /// Edits to what today's parser rejects.
    pub structure: Vec<Edit>,
    /// Edits to literals, which it may accept and read differently.
    pub literals: Vec<Edit>,
    /// Labels that were no valid identifier, and have a new name.
    pub renamed: Vec<Span>,
    /// Heredocs whose CRLF line endings became LF, as 0.11 read them.
    pub crlf_heredocs: Vec<Span>,
    /// Today's parser rejected the text as it was.
    pub was_rejected: bool,
    /// How many comments 0.11 saw.
    pub comments: usize,
}

/// The entry of a var file in which Terragrunt kept its settings before 0.19.
pub const TERRAGRUNT: &str = "terragrunt";

/// `holds_values` tells a `.tfvars` file from configuration.
pub fn respell(text: &str, holds_values: bool) -> Result<Respelling, SyntaxError> {
    let document = parser::parse(text)?;
    let mut out = Respelling { comments: document.comments.len(), ..Respelling::default() };
    structure::Respeller { text, comments: &document.comments, out: &mut out }.file(&document.items, holds_values)?;
    Ok(out)
}

/// Whether 0.11's `terraform fmt` would have left the layout of `text` as it is, blank lines aside.
pub fn is_formatted(text: &str) -> bool {
    parser::parse(text).is_ok_and(|document| layout::is_formatted(text, &document.items))
}

/// The identifier that stands in for a name that only 0.11 allowed.
pub fn valid_name(name: &str) -> String {
    let prefix = if starts_identifier(name) { "" } else { "_" };
    prefix.chars().chain(name.chars().map(|c| if continues_identifier(c) { c } else { '_' })).collect()
}
