//! The arguments, from which the help, the completions and the man page are made.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ColorChoice, Parser, Subcommand, ValueEnum, ValueHint};

use crate::analysis::SymbolKind;
use crate::workspace::Source;
use crate::workspace::version::{self, Version};
use crate::{Dialect, Options};

/// Refactor Terraform and OpenTofu code without changing what it computes
#[derive(Parser)]
#[command(
    name = "tfmigrate",
    version,
    max_term_width = 100,
    after_help = "Examples:
  tfmigrate apply --dry-run                      see what would change
  tfmigrate apply -i                             decide change by change
  tfmigrate rename output modules/vpc id vpc_id  rename an output everywhere
  tfmigrate check --format github                annotate a pull request

Exit status: 0 if done; 1 if something needs a person; 2 if nothing could be run."
)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the rules, then the pending migrations
    #[command(after_help = "Examples:
  tfmigrate apply --dry-run > changes.patch
  tfmigrate apply --yes --from 0.11 legacy/
  tfmigrate apply --yes --only types --guess modules/vpc")]
    Apply(Apply),
    /// Report what `apply` would do, for CI; write nothing
    #[command(after_help = "Examples:
  tfmigrate check
  tfmigrate check --changed-since origin/main --format sarif > tfmigrate.sarif

Exits with 1 if a change is pending or something needs a person.")]
    Check(Check),
    /// Rename something, and every reference to it under the root
    #[command(after_help = "Examples:
  tfmigrate rename output modules/vpc id vpc_id
  tfmigrate rename resource . aws_instance.web app
  tfmigrate rename variable modules/eks --regex '^workers_(.*)' 'node_$1'
  tfmigrate rename output modules/cluster --snake-case --save")]
    Rename(Rename),
    /// Show a module's variables and outputs, or what changed in them
    #[command(after_help = "Examples:
  tfmigrate interface modules/vpc
  tfmigrate interface . --since v1.4.0 --save
  tfmigrate interface . --since v1.4.0 --format markdown > UPGRADE.md

With --since, exits with 1 on a breaking change that no migration file covers.")]
    Interface(Interface),
    /// Move every caller of a published module to a new version
    #[command(after_help = "Examples:
  tfmigrate bump terraform-aws-modules/eks/aws --to 21.0.0 --dry-run
  tfmigrate bump github.com/acme/queue --to 2.0.0 --module-repo ../queue dev/

A new version may change the plan by its own doing, so `apply` never bumps.")]
    Bump(Bump),
    /// List the rules, or explain one
    Rules(Rules),
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
    /// Print the digest of provider schemas, as `scripts/update-schemas` builds it in
    #[command(hide = true)]
    SchemaDigest { files: Vec<PathBuf> },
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
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Mode {
    /// Print the diff, and write nothing
    #[arg(short = 'n', long)]
    pub dry_run: bool,
    /// Ask for each change
    #[arg(short, long)]
    pub interactive: bool,
    /// Write without asking
    #[arg(short, long, visible_alias = "auto-approve")]
    pub yes: bool,
}

#[derive(clap::Args)]
pub struct Tree {
    /// The folder to search for callers [default: the git top level]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Files")]
    pub root: Option<PathBuf>,
    /// Leave matching paths alone; written as in .gitignore, from the root
    #[arg(long, value_name = "GLOB", help_heading = "Files")]
    pub exclude: Vec<String>,
}

impl Tree {
    pub fn options(self, paths: Vec<PathBuf>) -> Options {
        Options { paths, root: self.root, exclude: self.exclude, ..Options::default() }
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
    /// Also run these opt-in rules
    #[arg(long, value_name = "RULES", value_delimiter = ',', help_heading = "Rules")]
    enable: Vec<String>,
    /// The language that the code runs on today: 0.11, or 0.12 for 0.12 and later
    #[arg(long, value_name = "VERSION", help_heading = "Rules")]
    from: Option<Dialect>,
    /// Also apply suggested types, which no evidence proves
    #[arg(long, help_heading = "Rules")]
    guess: bool,
    /// The output of `terraform providers schema -json`, for providers that are not built in
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    schema: Vec<PathBuf>,
    /// Change only the modules that differ from this git revision
    #[arg(long, value_name = "REV", help_heading = "Files")]
    changed_since: Option<String>,
    #[command(flatten)]
    tree: Tree,
}

impl Run {
    pub fn options(self) -> Options {
        let Self { paths, only, skip, enable, from, guess, schema: schemas, changed_since, tree } = self;
        Options { only, skip, enable, from, guess, schemas, changed_since, ..tree.options(paths) }
    }
}

#[derive(clap::Args)]
pub struct Apply {
    #[command(flatten)]
    pub mode: Mode,
    #[command(flatten)]
    pub run: Run,
}

#[derive(clap::Args)]
pub struct Check {
    /// How to print the findings
    #[arg(long, default_value = "text")]
    pub format: CheckFormat,
    #[command(flatten)]
    pub run: Run,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CheckFormat {
    Text,
    Json,
    Sarif,
    Github,
}

#[derive(clap::Args)]
pub struct Rename {
    /// What to rename
    #[arg(value_parser = PossibleValuesParser::new(SymbolKind::RENAMABLE.map(SymbolKind::keyword)).try_map(|kind| SymbolKind::of_keyword(&kind).ok_or("unknown kind")))]
    pub kind: SymbolKind,
    /// The folder of the module that declares it
    #[arg(value_hint = ValueHint::DirPath)]
    pub module_dir: PathBuf,
    /// Its name; for a resource or data source, TYPE.NAME
    #[arg(required_unless_present = "snake_case")]
    pub old: Option<String>,
    /// Its new name
    #[arg(required_unless_present = "snake_case")]
    pub new: Option<String>,
    #[command(flatten)]
    pub mode: Mode,
    /// Take OLD as a pattern, and NEW as its replacement, with $1 for a group
    #[arg(long)]
    pub regex: bool,
    /// Put every name of this kind in snake case
    #[arg(long, conflicts_with_all = ["regex", "old"])]
    pub snake_case: bool,
    /// Also rename callers' outputs that pass this one on under the same name
    #[arg(long)]
    pub cascade: bool,
    /// Keep the old output as an alias, even if no stack here reads it
    #[arg(long)]
    pub keep_alias: bool,
    /// Remove the alias that an earlier rename left
    #[arg(long, conflicts_with = "keep_alias")]
    pub drop_alias: bool,
    /// Record the rename as a migration file too
    #[arg(long)]
    pub save: bool,
    #[command(flatten)]
    pub tree: Tree,
}

#[derive(clap::Args)]
pub struct Interface {
    /// The folder of the module
    #[arg(value_hint = ValueHint::DirPath, default_value = ".")]
    pub module_dir: PathBuf,
    /// Compare with this git revision
    #[arg(long, value_name = "REV")]
    pub since: Option<String>,
    /// How to print it
    #[arg(long, default_value = "text")]
    pub format: InterfaceFormat,
    /// Write the renames as a migration file in the module
    #[arg(long, requires = "since")]
    pub save: bool,
    /// The version that brings the renames [default: the next major after REV]
    #[arg(long, value_name = "VERSION", requires = "save", value_parser = parse_version)]
    pub release: Option<Version>,
    /// The module's published address, for a file that is to be kept outside its repository
    #[arg(long, value_name = "ADDRESS", requires = "save")]
    pub source: Option<String>,
    #[command(flatten)]
    pub tree: Tree,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum InterfaceFormat {
    #[value(alias = "table")]
    Text,
    Json,
    Markdown,
}

#[derive(clap::Args)]
pub struct Bump {
    /// The module's address, in any spelling
    #[arg(value_parser = |text: &str| Source::parse(text).ok_or("expected the address of a published module"))]
    pub source: Source,
    /// The files or folders whose calls to move [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The new version
    #[arg(long, value_name = "VERSION", value_parser = parse_version)]
    pub to: Version,
    /// A clone of the module, for its migration files and both interfaces
    #[arg(long, value_name = "CLONE", value_hint = ValueHint::DirPath)]
    pub module_repo: Option<PathBuf>,
    #[command(flatten)]
    pub mode: Mode,
    #[command(flatten)]
    pub tree: Tree,
}

#[derive(clap::Args)]
pub struct Rules {
    /// The rule to explain
    pub rule: Option<String>,
    /// Print all of them as the manual's page
    #[arg(long, hide = true)]
    pub markdown: bool,
}

fn parse_version(text: &str) -> Result<Version, &'static str> {
    version::parse(text).ok_or("expected a version such as 2.0.0")
}
