//! `tfmigrate check`

use clap::ValueEnum;
use rayon::prelude::*;

use super::{abandon, warn_if_empty};
use crate::cli::args::Run;
use crate::cli::progress::Progress;
use crate::cli::report::{self, Tense};
use crate::cli::terminal::{Terminal, print_raw};
use crate::cli::{Exit, Failure};
use crate::{Project, Severity, WriteError};

/// Report what `apply` would do, for CI; write nothing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate check
  tfmigrate check --changed-since origin/main --format sarif > tfmigrate.sarif

Exits with 1 if a change is pending or something needs a person.")]
pub struct Args {
    /// How to print the findings
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    run: Run,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    Github,
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    let options = args.run.options();
    let project = Project::load(&options)?;
    report::omissions(terminal, &project.workspace);
    warn_if_empty(terminal, &options, &project);
    let plan = project.plan_with(&Progress::new(terminal))?;
    match args.format {
        Format::Text => {
            let (sources, width) = (plan.sources(), terminal.width());
            let shown = plan.records.par_iter().filter(|record| record.finding.severity != Severity::Note);
            terminal.print(
                &shown
                    .map(|record| report::with_source(terminal, width, &sources.diagnostic(record)))
                    .collect::<Vec<_>>()
                    .concat(),
            )?;
            report::notes(terminal, &plan);
        }
        Format::Json => print_raw(report::json(&plan).as_bytes())?,
        Format::Sarif => print_raw(report::sarif(terminal, &plan).as_bytes())?,
        Format::Github => print_raw(report::github(terminal, &plan).as_bytes())?,
    }
    if let Some(root) = &plan.unfinished {
        return Ok(report_unfinished(terminal, &WriteError::Unfinished(root.clone())));
    }
    report::summary(terminal, &plan, Tense::Would);
    let exit = Exit::of(plan.needs_attention() || plan.changed_files().next().is_some());
    abandon(plan);
    Ok(exit)
}

pub(super) fn report_unfinished(terminal: &Terminal, error: &WriteError) -> Exit {
    terminal.error(&error.to_string());
    Exit::Attention
}
