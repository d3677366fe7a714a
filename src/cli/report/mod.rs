//! Findings and summaries, for people and for programs.

pub mod interface;
mod machine;
mod omissions;
mod statistics;
mod summary;
mod tally;
mod text;

pub use machine::{github, json, sarif};
pub use omissions::omissions;
pub use statistics::{overview, statistics};
pub use summary::{Tense, findings, name_private_files, notes, summary};
pub use tally::tally;
pub use text::{brief, concise, sentence, with_source};

use crate::Severity;

fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Change => "change",
        Severity::Note => "note",
    }
}
