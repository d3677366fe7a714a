//! `tfmigrate bump`

use std::path::PathBuf;

use clap::ValueHint;

use super::change::change_places;
use crate::cli::args::{Files, Mode};
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Failure};
use crate::engine::ModuleBump;
use crate::rules::bump::constraints::Constrained;
use crate::workspace::Source;
use crate::workspace::version::Requested;

/// Move a published module, a provider or Terraform itself to a new version
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate bump terraform-aws-modules/eks/aws --to 21.0.0 --dry-run
  tfmigrate bump github.com/acme/queue --to 2.0.0 --module-repo ../queue --keep-defaults dev/
  tfmigrate bump integrations/github --to '~> 6.6.0'
  tfmigrate bump terraform --to 1.11.4

A new version may change the plan by its own doing, so `apply` never bumps.")]
pub struct Args {
    /// A module's address in any spelling, a provider such as hashicorp/aws, or `terraform`
    #[arg(value_parser = parse_source)]
    source: (Source, String),
    /// The files or folders to change [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The new version, written in each place's own style; or a whole constraint, written as given
    #[arg(long, value_name = "VERSION", value_parser = parse_wanted)]
    to: Requested,
    #[command(flatten)]
    mode: Mode,
    /// A clone of the module, for its tags, its migration files and both interfaces
    #[arg(long, value_name = "CLONE", value_hint = ValueHint::DirPath, help_heading = "Modules")]
    module_repo: Option<PathBuf>,
    /// The commit of the new version, for calls that are pinned to one [default: from the clone]
    #[arg(long, value_name = "HASH", conflicts_with = "module_repo", help_heading = "Modules", value_parser = parse_commit)]
    commit: Option<String>,
    /// Pass the old value of each default that has changed
    #[arg(long, help_heading = "Modules")]
    keep_defaults: bool,
    /// Also make the renames and moves that the clone only suggests; -i offers them
    #[arg(long, requires = "module_repo", help_heading = "Modules")]
    guess: bool,
    /// Record what the clone shows as a migration file, so that later bumps need no clone
    #[arg(long, requires = "module_repo", help_heading = "Modules")]
    save: bool,
    #[command(flatten)]
    files: Files,
}

fn parse_source(text: &str) -> Result<(Source, String), &'static str> {
    let source = Source::parse(text).ok_or("expected the address of a published module or a provider")?;
    Ok((source, text.to_owned()))
}

fn parse_wanted(text: &str) -> Result<Requested, &'static str> {
    Requested::parse(text)
        .ok_or("expected a version such as 2.0.0, or a constraint that starts at one, such as '~> 2.0'")
}

fn parse_commit(text: &str) -> Result<String, &'static str> {
    crate::workspace::version::is_commit(text).then(|| text.to_owned()).ok_or("expected the hash of a commit")
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    let ((source, address), options) = (&args.source, args.files.options(args.paths));
    let constrained = match address.as_str() {
        "terraform" => Some(Constrained::Terraform),
        _ => source.is_provider().then(|| Constrained::Provider(source.clone())),
    };
    if let Some(constrained) = constrained {
        if args.module_repo.is_some() || args.commit.is_some() || args.keep_defaults {
            return Err(Failure::Usage("`--module-repo`, `--commit` and `--keep-defaults` are for modules".to_owned()));
        }
        let sought = format!("version constraint for {address}");
        return change_places(terminal, &args.mode, &options, &sought, |project, reviewer| {
            let tallied = project.bump_constraints(&constrained, &args.to, reviewer)?;
            if matches!(constrained, Constrained::Provider(_)) && tallied.plan.changed_files().next().is_some() {
                terminal.note("only the constraints move: run `terraform init -upgrade`, and read the plan");
            }
            Ok(tallied)
        });
    }
    let request = ModuleBump {
        source,
        address,
        to: &args.to,
        clone: args.module_repo.as_deref(),
        commit: args.commit.as_deref(),
        keeps_defaults: args.keep_defaults,
        guesses: args.guess || args.mode.interactive,
        saves: args.save,
    };
    change_places(terminal, &args.mode, &options, &format!("call of {}", source.repository), |project, reviewer| {
        let tallied = project.bump_module(&request, reviewer)?;
        if tallied.plan.changed_files().next().is_some() {
            let unchecked = "\n  with `--module-repo`, the calls are checked against its interface too";
            let unchecked = if request.clone.is_none() { unchecked } else { "" };
            terminal
                .note(&format!("a new version may change the plan by its own doing: read the plan first{unchecked}"));
        }
        Ok(tallied)
    })
}
