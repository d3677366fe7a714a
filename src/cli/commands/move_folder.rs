//! `tfmigrate move`

use std::path::PathBuf;

use clap::ValueHint;

use super::change::change;
use super::rename::warn_of_narrow_root;
use crate::cli::args::{Files, Mode};
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Failure};
use crate::engine::{MoveRequest, Reach};

/// Move a module, a Terragrunt unit or a folder of them, and update the paths to and from it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate move modules/net modules/aws/vpc
  tfmigrate move stacks live")]
pub struct Args {
    /// The folder to move
    #[arg(value_hint = ValueHint::DirPath)]
    old_dir: PathBuf,
    /// Its whole new path
    #[arg(value_hint = ValueHint::DirPath)]
    new_dir: PathBuf,
    #[command(flatten)]
    mode: Mode,
    #[command(flatten)]
    files: Files,
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    if args.old_dir.is_file() || args.old_dir.components().as_path().is_symlink() {
        return Err(Failure::Usage(format!("{} is a file or a link; pass the folder to move", args.old_dir.display())));
    }
    let options = args.files.options(vec![args.old_dir.clone()]);
    let request = MoveRequest { from: args.old_dir, to: args.new_dir };
    change(terminal, &args.mode, &options, Reach::Code, |project, reviewer| {
        warn_of_narrow_root(terminal, &options, &project);
        project.move_folder(&request, reviewer)
    })
}
