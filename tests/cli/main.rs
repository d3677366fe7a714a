//! Tests of the command line that a golden case cannot express: prompts, reports, git, and faults.

#[path = "../support/mod.rs"]
mod support;

mod bump;
mod check;
mod common;
mod docs;
mod interactive;
mod interface;
mod interruptions;
mod journal;
mod lsp;
mod manual;
mod moving;
mod odd_files;
mod output;
mod parser;
mod privacy;
mod repository;
mod selection;
mod settings;
mod usage;
mod writing;
