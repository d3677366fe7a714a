//! `tfmigrate apply`

use super::change::change;
use super::warn_if_empty;
use crate::cli::args::{Mode, Run};
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Failure};
use crate::engine::Reach;

/// Upgrade 0.11 code, modernise syntax, add variable types and run migration files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate apply --dry-run > changes.patch
  tfmigrate apply --yes --from 0.11 legacy/
  tfmigrate apply --yes --only types --guess modules/vpc")]
pub struct Args {
    #[command(flatten)]
    mode: Mode,
    #[command(flatten)]
    run: Run,
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    let options = args.run.options();
    change(terminal, &args.mode, &options, Reach::Code, |project, reviewer| {
        warn_if_empty(terminal, &options, &project);
        project.plan_with(reviewer)
    })
}
