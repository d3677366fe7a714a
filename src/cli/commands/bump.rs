//! `tfmigrate bump`

use std::path::PathBuf;

use clap::ValueHint;

use super::change::change;
use crate::cli::args::{Files, Mode, parse_version};
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Failure};
use crate::workspace::Source;
use crate::workspace::version::Version;

/// Move every caller of a published module to a new version
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate bump terraform-aws-modules/eks/aws --to 21.0.0 --dry-run
  tfmigrate bump github.com/acme/queue --to 2.0.0 --module-repo ../queue dev/

A new version may change the plan by its own doing, so `apply` never bumps.")]
pub struct Args {
    /// The module's address, in any spelling
    #[arg(value_parser = |text: &str| Source::parse(text).ok_or("expected the address of a published module"))]
    source: Source,
    /// The files or folders whose calls to move [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The new version
    #[arg(long, value_name = "VERSION", value_parser = parse_version)]
    to: Version,
    /// A clone of the module, for its migration files and both interfaces
    #[arg(long, value_name = "CLONE", value_hint = ValueHint::DirPath)]
    module_repo: Option<PathBuf>,
    #[command(flatten)]
    mode: Mode,
    #[command(flatten)]
    files: Files,
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    change(terminal, &args.mode, &args.files.options(args.paths), |project, reviewer| {
        let plan = project.bump(&args.source, &args.to, args.module_repo.as_deref(), reviewer)?;
        if plan.changed_files().next().is_some() {
            let unchecked = if args.module_repo.is_none() {
                "\n  with `--module-repo`, the calls are checked against its interface too"
            } else {
                ""
            };
            terminal
                .note(&format!("a new version may change the plan by its own doing: read the plan first{unchecked}"));
        } else if plan.records.is_empty() {
            terminal.note(&format!("no call of {} is at a version before {}", args.source.repository, args.to));
        }
        Ok(plan)
    })
}
