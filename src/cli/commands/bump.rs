//! `tfmigrate bump`

use std::path::PathBuf;

use clap::ValueHint;

use super::change::change_places;
use crate::Options;
use crate::cli::args::{Files, Mode};
use crate::cli::terminal::{Terminal, inline};
use crate::cli::{Exit, Failure};
use crate::engine::{ModuleBump, ProviderBump};
use crate::rules::bump::constraints::Constrained;
use crate::syntax::literal::is_identifier;
use crate::workspace::Source;
use crate::workspace::version::{self, Requested, Version};

/// Upgrade a provider, a published module or Terraform, and rewrite the code to fit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate bump terraform-aws-modules/eks/aws --to 21.0.0 --dry-run
  tfmigrate bump github.com/acme/queue --to 2.0.0 --module-repo ../queue --keep-defaults dev/
  tfmigrate bump hashicorp/aws --to 6
  tfmigrate bump --providers envs/dev
  tfmigrate bump integrations/github --to '~> 6.6.0'
  tfmigrate bump terraform --to 1.11.4

A new version may itself change resources, so `apply` never bumps.")]
pub struct Args {
    /// A module's registry or git address, a provider such as hashicorp/aws, or `terraform`
    #[arg(required_unless_present = "providers")]
    source: Option<String>,
    /// The files or folders to change [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The new version: 6.6.0 turns '~> 5.39' into '~> 6.6'. A whole constraint is written as given
    #[arg(long, value_name = "VERSION", value_parser = parse_wanted)]
    to: Option<Requested>,
    #[command(flatten)]
    mode: Mode,
    /// A git clone of the module, to find out what changed between the two versions
    #[arg(long, value_name = "CLONE", value_hint = ValueHint::DirPath, help_heading = "Modules")]
    module_repo: Option<PathBuf>,
    /// The commit of the new version, for calls that are pinned to one [default: from the clone]
    #[arg(long, value_name = "HASH", conflicts_with = "module_repo", help_heading = "Modules", value_parser = parse_commit)]
    commit: Option<String>,
    /// Write out the old value of each default that has changed; for a provider, even if its version is unknown
    #[arg(long)]
    keep_defaults: bool,
    /// Also make the renames that are likely, but not certain; -i asks about each
    #[arg(long, requires = "module_repo", help_heading = "Modules")]
    guess: bool,
    /// Save the changes found in the clone as a migration file, so that later bumps need no clone
    #[arg(long, requires = "module_repo", help_heading = "Modules")]
    save: bool,
    /// Upgrade every provider that tfmigrate knows to its newest major version, and replace the template provider
    #[arg(long, conflicts_with_all = ["to", "from", "module_repo", "commit"], help_heading = "Providers")]
    providers: bool,
    /// The provider's version today, if no lock file or constraint gives it
    #[arg(long, value_name = "VERSION", value_parser = parse_version, help_heading = "Providers")]
    from: Option<Version>,
    /// The output of `terraform providers schema -json` for the new version, to check the result against
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Providers")]
    schema: Vec<PathBuf>,
    #[command(flatten)]
    files: Files,
}

fn parse_version(text: &str) -> Result<Version, &'static str> {
    version::parse(text).ok_or("expected a version such as 4.67.0")
}

fn parse_wanted(text: &str) -> Result<Requested, &'static str> {
    Requested::parse(text)
        .ok_or("expected a version such as 2.0.0, or a constraint that starts at one, such as '~> 2.0'")
}

fn parse_commit(text: &str) -> Result<String, &'static str> {
    version::is_commit(text).then(|| text.to_owned()).ok_or("expected the hash of a commit")
}

pub fn run(terminal: &Terminal, mut args: Args) -> Result<Exit, Failure> {
    let usage = |message: &str| Failure::Usage(message.to_owned());
    if args.providers {
        // No address is given, so the first word is a path.
        args.paths.splice(..0, args.source.take().map(PathBuf::from));
    }
    let options = Options { schemas: args.schema.clone(), ..args.files.options(args.paths) };
    let Some(address) = &args.source else {
        let request = ProviderBump { keeps_defaults: args.keep_defaults, ..ProviderBump::default() };
        return change_places(
            terminal,
            &args.mode,
            &options,
            "provider that tfmigrate can upgrade",
            |project, reviewer| project.bump_providers(&request, reviewer),
        );
    };
    if address != "terraform" && is_identifier(address) {
        return Err(usage(&format!("give the whole address, as it stands in `source`, such as `hashicorp/{address}`")));
    }
    let no_address = || usage(&format!("`{}` is not the address of a published module or a provider", inline(address)));
    let source = &Source::parse(address).ok_or_else(no_address)?;
    let no_version = || usage("pass the new version as `--to VERSION`");
    if (source.is_provider || address == "terraform") && (args.module_repo.is_some() || args.commit.is_some()) {
        return Err(usage("`--module-repo` and `--commit` are for modules"));
    }
    if source.is_provider {
        let only = Some((source.clone(), address.clone()));
        let request = ProviderBump { only, to: args.to, from: args.from, keeps_defaults: args.keep_defaults };
        if !request.has_destination() {
            return Err(no_version());
        }
        return change_places(terminal, &args.mode, &options, &format!("use of {address}"), |project, reviewer| {
            project.bump_providers(&request, reviewer)
        });
    }
    if args.from.is_some() || !args.schema.is_empty() {
        return Err(usage("`--from` and `--schema` are for providers"));
    }
    let to = args.to.as_ref().ok_or_else(no_version)?;
    if address == "terraform" {
        if args.keep_defaults {
            return Err(usage("`--keep-defaults` is for modules and providers"));
        }
        return change_places(
            terminal,
            &args.mode,
            &options,
            "version constraint for terraform",
            |project, reviewer| project.bump_constraints(&Constrained::Terraform, to, reviewer),
        );
    }
    let request = ModuleBump {
        source,
        address,
        to,
        clone: args.module_repo.as_deref(),
        commit: args.commit.as_deref(),
        keeps_defaults: args.keep_defaults,
        guesses: args.guess || args.mode.interactive,
        saves: args.save,
    };
    change_places(terminal, &args.mode, &options, &format!("call of {}", inline(address)), |project, reviewer| {
        let tallied = project.bump_module(&request, reviewer)?;
        if tallied.plan.changed_files().next().is_some() {
            let unchecked = "\n  with `--module-repo`, the calls are checked against its interface too";
            let unchecked = if request.clone.is_none() { unchecked } else { "" };
            terminal.note(&format!(
                "the new version may itself change resources, so read the plan before you apply{unchecked}"
            ));
        }
        Ok(tallied)
    })
}
