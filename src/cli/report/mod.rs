//! Findings and summaries, for people and for programs.

pub mod interface;
mod machine;
mod omissions;
mod summary;
mod tally;
mod text;

pub use machine::{github, json, sarif};
pub use omissions::omissions;
pub use summary::{Tense, findings, name_private_files, notes, summary};
pub use tally::tally;
pub use text::{brief, sentence, with_source};
