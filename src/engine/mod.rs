//! Runs the rules in memory, merges and verifies their edits, and writes the result.
//!
//! A dry run, an interactive run and a bulk run are one path; they differ in their [`Reviewer`].

mod config;
mod diagnostic;
mod options;
mod plan;
mod project;
mod review;
mod session;
mod stages;
mod staging;
mod suppression;
mod verify;
mod write;

pub use diagnostic::{Diagnostic, Location, Reported};
pub use options::Options;
pub use plan::{FileChange, Plan};
pub use project::{Error, Project};
pub use review::{Answer, Preview, Question, Reviewer};
pub use stages::{Names, RenameRequest};
pub use write::{Recovery, WriteError};
