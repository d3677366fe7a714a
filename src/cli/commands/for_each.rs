//! `tfmigrate for-each`

use std::path::PathBuf;

use clap::ValueHint;

use super::change::change;
use super::rename::warn_of_narrow_root;
use crate::cli::args::{Files, Mode};
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Failure};
use crate::engine::{ForEachRequest, Reach};
use crate::rules::snippet::Snippet;

/// Turn `count = length(list)` into `for_each`, with a `moved` block for each instance
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate for-each modules/vpc aws_subnet.private
  tfmigrate for-each . module.team --key each.value.name")]
pub struct Args {
    /// The folder of the module that declares it
    #[arg(value_hint = ValueHint::DirPath)]
    module_dir: PathBuf,
    /// The resource, data source or call, such as aws_subnet.private
    address: String,
    /// The key of an element, which is `each.value` here [default: the element]
    #[arg(long, value_name = "EXPR", value_parser = Snippet::parse)]
    key: Option<Snippet>,
    /// The list that is deployed now, if it cannot be read from the code
    #[arg(long, value_name = "EXPR", value_parser = Snippet::parse)]
    list: Option<Snippet>,
    #[command(flatten)]
    mode: Mode,
    #[command(flatten)]
    files: Files,
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    let Args { module_dir, address, key, list, mode, files } = args;
    let options = files.options(vec![module_dir.clone()]);
    let request = ForEachRequest { module_dir, address, key, list };
    change(terminal, &mode, &options, Reach::OtherTools, |project, reviewer| {
        warn_of_narrow_root(terminal, &options, &project);
        project.for_each(&request, reviewer)
    })
}
