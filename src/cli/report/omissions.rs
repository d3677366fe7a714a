//! Says which parts of a repository a run does not see or does not change.

use std::path::Path;

use crate::cli::terminal::Terminal;
use crate::workspace::{Omission, Workspace};

pub fn omissions(terminal: &Terminal, workspace: &Workspace) {
    let name = |path: &Path| terminal.path(path);
    for omission in workspace.omissions() {
        terminal.note(&match omission {
            Omission::Worktree(dir) => format!("{} is another worktree, and is left alone", name(dir)),
            Omission::Submodule(dir) => {
                format!("{} is a repository of its own, and is only read; name it as PATH to change it", name(dir))
            }
            Omission::AbsentSubmodule(dir) => format!(
                "the submodule {} is not checked out, so no caller in it is seen; run `git submodule update --init`",
                name(dir)
            ),
            Omission::Superproject(dir) => {
                format!("this is a submodule; to include the callers around it, pass `--root {}`", name(dir))
            }
            Omission::GitFailed(reason) => {
                format!("folders that .gitignore names are skipped, and only `.tf` files are shown: {reason}")
            }
        });
    }
}
