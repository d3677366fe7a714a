//! `tfmigrate rename`

use std::path::{Path, PathBuf};

use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::change::change;
use crate::analysis::SymbolKind;
use crate::cli::args::{Files, Mode};
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Failure};
use crate::engine::{Names, Reach, RenameRequest};
use crate::rules::rename::{Alias, RenameOptions};
use crate::workspace::{Folders, real_path, top_level};
use crate::{Options, Project};

/// Rename a variable, output, resource or the like, with every reference to it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate rename output modules/vpc id vpc_id
  tfmigrate rename resource . aws_instance.web app
  tfmigrate rename variable '**' is-production is_production
  tfmigrate rename provider . aws.east virginia
  tfmigrate rename variable modules/eks --regex '^workers_(.*)' 'node_$1'
  tfmigrate rename output modules/cluster --snake-case --save")]
pub struct Args {
    /// What to rename
    #[arg(value_parser = PossibleValuesParser::new(SymbolKind::RENAMABLE.map(SymbolKind::keyword)).try_map(|kind| SymbolKind::of_keyword(&kind).ok_or("unknown kind")))]
    kind: SymbolKind,
    /// The folder of the module that declares it, or a glob such as 'envs/*'
    #[arg(value_hint = ValueHint::DirPath)]
    module_dir: PathBuf,
    /// Its name; for a resource or data source TYPE.NAME, and for a provider NAME.ALIAS
    #[arg(required_unless_present = "snake_case")]
    old: Option<String>,
    /// Its new name
    #[arg(required_unless_present = "snake_case")]
    new: Option<String>,
    #[command(flatten)]
    mode: Mode,
    /// Treat OLD as a regular expression; in NEW, $1 is its first group
    #[arg(long)]
    regex: bool,
    /// Rename everything of this kind to snake_case
    #[arg(long, conflicts_with_all = ["regex", "old"])]
    snake_case: bool,
    /// Also rename callers' outputs that export this one under the same name
    #[arg(long)]
    cascade: bool,
    /// Keep the old output beside the new one, even if no stack here reads it
    #[arg(long)]
    keep_alias: bool,
    /// Remove the old output that an earlier rename kept
    #[arg(long, conflicts_with = "keep_alias")]
    drop_alias: bool,
    /// Also save the rename as a migration file, so that `apply` repairs other branches
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    files: Files,
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    if args.kind != SymbolKind::Output && (args.cascade || args.keep_alias || args.drop_alias) {
        return Err(Failure::Usage("`--cascade`, `--keep-alias` and `--drop-alias` are only for outputs".to_owned()));
    }
    let names = match args.old.zip(args.new) {
        None => Names::SnakeCase,
        Some((from, to)) if !args.regex => Names::One { from, to },
        Some((pattern, replacement)) => {
            let pattern = regex::Regex::new(&pattern).map_err(|error| Failure::Usage(error.to_string()))?;
            Names::Pattern { pattern, replacement: with_braced_groups(&replacement) }
        }
    };
    let alias = match (args.keep_alias, args.drop_alias) {
        (true, _) => Alias::Keep,
        (_, true) => Alias::Drop,
        _ => Alias::WhereRead,
    };
    let options = RenameOptions { alias, cascade: args.cascade, is_recorded: false };
    let folders = folders(&args.module_dir)?;
    let settings = args.files.options(vec![folders.base.clone()]);
    if args.save && folders.is_glob() && (!settings.exclude.is_empty() || settings.changed_since.is_some()) {
        return Err(crate::Error::SavedInPart.into());
    }
    let request = RenameRequest { kind: args.kind, folders, names, options, save: args.save };
    change(terminal, &args.mode, &settings, Reach::OtherTools, |project, reviewer| {
        warn_of_narrow_root(terminal, &settings, &project);
        project.rename(&request, reviewer)
    })
}

pub(super) fn folders(module_dir: &Path) -> Result<Folders, Failure> {
    Folders::parse(module_dir).map_err(|error| Failure::Usage(format!("{}: {}", module_dir.display(), error.kind())))
}

/// Outside a repository the root may be just the module, and then no caller is seen.
pub(super) fn warn_of_narrow_root(terminal: &Terminal, options: &Options, project: &Project) {
    let root = project.workspace.root();
    let holds_user = real_path(".").is_ok_and(|current| current.starts_with(root));
    if options.root.is_none() && !holds_user && top_level(root).is_none() {
        let searched = terminal.path(root);
        terminal.note(&format!(
            "only {searched} is searched for callers, as it is in no git repository; `--root` widens that"
        ));
    }
}

/// `$1_id` means group 1 and then `_id`, as in sed. The regex crate would look for a group `1_id`.
fn with_braced_groups(replacement: &str) -> String {
    let brace = |part: &str| match part.split_at(part.find(|c: char| !c.is_ascii_digit()).unwrap_or(part.len())) {
        ("", rest) => format!("${rest}"),
        (group, rest) => format!("${{{group}}}{rest}"),
    };
    let mut parts = replacement.split('$');
    parts.next().map(str::to_owned).into_iter().chain(parts.map(brace)).collect()
}
