//! `tfmigrate check`

use clap::ValueEnum;
use rayon::prelude::*;

use super::{abandon, warn_if_empty};
use crate::cli::args::Run;
use crate::cli::progress::Progress;
use crate::cli::report::{self, Tense};
use crate::cli::terminal::{Terminal, print_raw};
use crate::cli::{Exit, Failure};
use crate::{Diagnostic, Plan, Project, Severity, WriteError};

/// Report what `apply` would change, without writing; for CI
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate check
  tfmigrate check --statistics
  tfmigrate check --changed-since origin/main --format sarif > tfmigrate.sarif

Exits with 1 if `apply` would change something, or if there is an error.")]
pub struct Args {
    /// How to print the findings
    #[arg(long, default_value = "text")]
    format: Format,
    /// Print only how many findings each rule has
    #[arg(long, conflicts_with = "format")]
    statistics: bool,
    #[command(flatten)]
    run: Run,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Each finding with its line of code and the next step
    Text,
    /// One line for each finding
    Concise,
    /// For your own scripts
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    let options = args.run.options();
    let project = Project::load(&options)?;
    report::omissions(terminal, &project.workspace);
    warn_if_empty(terminal, &options, &project);
    let plan = project.plan_with(&Progress::new(terminal))?;
    match args.format {
        _ if args.statistics => terminal.print(&report::statistics(&plan.records))?,
        Format::Text => {
            let width = terminal.width();
            list(terminal, &plan, false, |diagnostic| report::with_source(terminal, width, diagnostic))?;
            report::notes(terminal, &plan);
        }
        Format::Concise => {
            list(terminal, &plan, terminal.is_verbose, |diagnostic| report::concise(terminal, diagnostic))?;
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

fn list(
    terminal: &Terminal,
    plan: &Plan,
    with_notes: bool,
    render: impl Fn(&Diagnostic) -> String + Sync,
) -> Result<(), Failure> {
    let sources = plan.sources();
    let shown = plan.records.par_iter().filter(|record| with_notes || record.finding.severity != Severity::Note);
    let findings: Vec<String> = shown.map(|record| render(&sources.diagnostic(record))).collect();
    Ok(terminal.page(&findings.concat(), || report::overview(terminal, plan))?)
}

pub(super) fn report_unfinished(terminal: &Terminal, error: &WriteError) -> Exit {
    terminal.error(&error.to_string());
    Exit::Attention
}
