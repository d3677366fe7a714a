//! `tfmigrate remove`

use std::path::PathBuf;

use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::change::change;
use super::rename::{folders, warn_of_narrow_root};
use crate::analysis::SymbolKind;
use crate::cli::args::{Files, Mode};
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Failure};
use crate::engine::{Reach, RemoveRequest};
use crate::rules::remove::KINDS;

/// Remove an unused variable, local, output or data source, and whatever sets it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate remove variable modules/vpc enable_classiclink
  tfmigrate remove variable '**' cluster_state_bucket
  tfmigrate remove local 'envs/*' --unused")]
pub struct Args {
    /// What to remove
    #[arg(value_parser = PossibleValuesParser::new(KINDS.map(SymbolKind::keyword)).try_map(|kind| SymbolKind::of_keyword(&kind).ok_or("unknown kind")))]
    kind: SymbolKind,
    /// The folder of the module that declares it, or a glob such as 'envs/*'
    #[arg(value_hint = ValueHint::DirPath)]
    module_dir: PathBuf,
    /// Its name; for a data source, TYPE.NAME
    #[arg(required_unless_present = "unused")]
    name: Option<String>,
    /// Remove everything of this kind that nothing uses, except a root module's outputs
    #[arg(long, conflicts_with = "name")]
    unused: bool,
    #[command(flatten)]
    mode: Mode,
    #[command(flatten)]
    files: Files,
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    let folders = folders(&args.module_dir)?;
    let options = args.files.options(vec![folders.base.clone()]);
    let request = RemoveRequest { kind: args.kind, folders, name: args.name };
    change(terminal, &args.mode, &options, Reach::OtherTools, |project, reviewer| {
        warn_of_narrow_root(terminal, &options, &project);
        project.remove(&request, reviewer)
    })
}
