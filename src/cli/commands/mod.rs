//! One function a command.

mod change;
mod check;
mod interface;
mod manual;

pub use change::{apply, bump, rename};
pub use check::check;
pub use interface::interface;
pub use manual::{completions, man, rules, schema_digest};

use super::terminal::Terminal;
use crate::{Options, Plan, Project};

/// Says so if there is nothing to work on, which is easily taken for nothing to do.
fn warn_if_empty(terminal: &Terminal, options: &Options, project: &Project) {
    if options.changed_since.is_none()
        && !project.workspace.modules().iter().any(|module| project.workspace.is_selected(module.id))
        && !project.workspace.files().iter().any(|file| file.is_selected)
    {
        let place = options.paths.first().map_or_else(|| "here".to_owned(), |path| format!("in {}", path.display()));
        terminal.note(&format!("there are no Terraform files {place}"));
    }
}

/// The process is about to end, and the system frees a large tree far faster than we would.
fn abandon(plan: Plan) {
    std::mem::forget(plan);
}
