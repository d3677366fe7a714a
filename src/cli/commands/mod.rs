//! One file a command, with its arguments.

mod apply;
mod bump;
mod change;
mod check;
mod edit;
mod extract;
mod for_each;
mod interface;
mod lsp;
mod manual;
mod move_folder;
mod remove;
mod rename;
mod rewrite;

use std::path::PathBuf;

use clap::Subcommand;

use super::terminal::Terminal;
use super::{Exit, Failure};
use crate::{Options, Plan, Project};

#[derive(Subcommand)]
pub enum Command {
    Apply(apply::Args),
    Check(check::Args),
    Rename(rename::Args),
    Remove(remove::Args),
    Move(move_folder::Args),
    Extract(extract::Args),
    ForEach(for_each::Args),
    Edit(Box<edit::Args>),
    Rewrite(rewrite::Args),
    Interface(interface::Args),
    Bump(bump::Args),
    Lsp(lsp::Args),
    Rules(manual::RulesArgs),
    /// Print the completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
    /// Print the digest of provider schemas, as `scripts/update-schemas` builds it in
    #[command(hide = true)]
    SchemaDigest {
        /// Each file is one release, named as `aws-5.100.0.json` is
        #[arg(long)]
        releases: bool,
        files: Vec<PathBuf>,
    },
}

impl Command {
    pub(super) fn run(self, terminal: &Terminal) -> Result<Exit, Failure> {
        match self {
            Self::Apply(args) => apply::run(terminal, args),
            Self::Check(args) => check::run(terminal, args),
            Self::Rename(args) => rename::run(terminal, args),
            Self::Remove(args) => remove::run(terminal, args),
            Self::Move(args) => move_folder::run(terminal, args),
            Self::Extract(args) => extract::run(terminal, args),
            Self::ForEach(args) => for_each::run(terminal, args),
            Self::Edit(args) => edit::run(terminal, *args),
            Self::Rewrite(args) => rewrite::run(terminal, args),
            Self::Interface(args) => interface::run(terminal, args),
            Self::Bump(args) => bump::run(terminal, args),
            Self::Lsp(args) => lsp::run(args),
            Self::Rules(args) => manual::rules(terminal, &args),
            Self::Completions { shell } => manual::completions(shell),
            Self::Man => manual::man(),
            Self::SchemaDigest { releases, files } => manual::schema_digest(&files, releases),
        }
    }
}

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
