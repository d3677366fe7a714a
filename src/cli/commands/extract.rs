//! `tfmigrate extract`

use std::path::PathBuf;

use clap::ValueHint;

use super::change::change;
use super::rename::warn_of_narrow_root;
use crate::cli::args::{Files, Mode};
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Failure};
use crate::engine::{ExtractRequest, Reach};

/// Move resources into a module, and write its variables, outputs and `moved` blocks
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate extract . aws_vpc.main 'aws_subnet.*' --into modules/network
  tfmigrate extract envs/prod '*.logs' --into modules/log-bucket --name logs")]
pub struct Args {
    /// The folder of the module that has them now
    #[arg(value_hint = ValueHint::DirPath)]
    module_dir: PathBuf,
    /// What to move, such as aws_vpc.main, data.aws_ami.base or module.dns; or a glob
    #[arg(required = true, value_name = "ADDRESS")]
    addresses: Vec<String>,
    /// A new folder, or that of a module which only MODULE_DIR calls
    #[arg(long, value_name = "NEW_DIR", value_hint = ValueHint::DirPath)]
    into: PathBuf,
    /// The name of the new `module` block [default: the folder's name]
    #[arg(long, value_name = "CALL")]
    name: Option<String>,
    #[command(flatten)]
    mode: Mode,
    #[command(flatten)]
    files: Files,
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    let Args { module_dir, addresses, into, name, mode, files } = args;
    let options = files.options(vec![module_dir.clone()]);
    let request = ExtractRequest { module_dir, addresses, into, name };
    change(terminal, &mode, &options, Reach::OtherTools, |project, reviewer| {
        warn_of_narrow_root(terminal, &options, &project);
        project.extract(&request, reviewer)
    })
}
