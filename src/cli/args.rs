//! The arguments that several commands take. Each command's own are in its file.

use std::path::PathBuf;

use clap::{ColorChoice, Parser, ValueHint};

use super::commands::Command;
use crate::workspace::version::{self, Version};
use crate::{Dialect, Options};

/// Refactor Terraform and OpenTofu code without changing what it computes
#[derive(Parser)]
#[command(
    name = "tfmigrate",
    version,
    max_term_width = 100,
    after_help = "Examples:
  tfmigrate apply --dry-run                                 see what the rules would change
  tfmigrate rename output modules/vpc id vpc_id             rename an output everywhere
  tfmigrate edit --resource 'aws_db_*' --set multi_az=true  set an argument in bulk
  tfmigrate bump hashicorp/aws --to 6                       upgrade a provider

A command shows its diff and asks before it writes, unless you pass --dry-run or --yes.
Exit status: 0 if done; 1 if an error is left for you to fix; 2 if the command could not run."
)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub output: Output,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Print only the diff or report, and errors
    #[arg(short, long, global = true, conflicts_with = "verbose")]
    pub quiet: bool,
    /// List every note and reason, however many
    #[arg(short, long, global = true)]
    pub verbose: bool,
    /// Do not show a long diff or report in $PAGER
    #[arg(long, global = true)]
    pub no_pager: bool,
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Mode {
    /// Print the diff, and write nothing
    #[arg(short = 'n', long)]
    pub dry_run: bool,
    /// Ask about each change
    #[arg(short, long)]
    pub interactive: bool,
    /// Write without asking
    #[arg(short, long, visible_alias = "auto-approve")]
    pub yes: bool,
}

#[derive(clap::Args)]
pub struct Tree {
    /// The folder to search for references [default: the top of the git repository]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Files")]
    pub root: Option<PathBuf>,
    /// Do not change these paths; written as in .gitignore
    #[arg(long, value_name = "GLOB", help_heading = "Files")]
    pub exclude: Vec<String>,
}

impl Tree {
    pub fn options(self, paths: Vec<PathBuf>) -> Options {
        Options { paths, root: self.root, exclude: self.exclude, ..Options::default() }
    }
}

#[derive(clap::Args)]
pub struct Files {
    /// Change only the modules that differ from this git revision
    #[arg(long, value_name = "REV", help_heading = "Files")]
    changed_since: Option<String>,
    #[command(flatten)]
    tree: Tree,
}

impl Files {
    pub fn options(self, paths: Vec<PathBuf>) -> Options {
        Options { changed_since: self.changed_since, ..self.tree.options(paths) }
    }
}

#[derive(clap::Args)]
pub struct Run {
    /// The files or folders to change [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only these rules or groups: legacy, syntax, migrations, types
    #[arg(long, value_name = "RULES", value_delimiter = ',', help_heading = "Rules")]
    only: Vec<String>,
    /// Do not run these rules or groups
    #[arg(long, value_name = "RULES", value_delimiter = ',', help_heading = "Rules")]
    skip: Vec<String>,
    /// Also run these rules, which are off by default
    #[arg(long, value_name = "RULES", value_delimiter = ',', help_heading = "Rules")]
    enable: Vec<String>,
    /// The Terraform that the code runs on today: 0.11, or 0.12 for 0.12 and later
    #[arg(long, value_name = "VERSION", help_heading = "Rules")]
    from: Option<Dialect>,
    /// Also write the types that are likely, but not proved
    #[arg(long, help_heading = "Rules")]
    guess: bool,
    /// The output of `terraform providers schema -json`, for providers that are not built in
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    schema: Vec<PathBuf>,
    #[command(flatten)]
    files: Files,
}

impl Run {
    pub fn options(self) -> Options {
        let Self { paths, only, skip, enable, from, guess, schema: schemas, files } = self;
        Options { only, skip, enable, from, guess, schemas, ..files.options(paths) }
    }
}

pub fn parse_version(text: &str) -> Result<Version, &'static str> {
    version::parse(text).ok_or("expected a version such as 2.0.0")
}
