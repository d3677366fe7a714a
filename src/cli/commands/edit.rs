//! `tfmigrate edit`

use std::path::{Path, PathBuf};

use clap::{ArgMatches, FromArgMatches};

use super::change::change_places;
use crate::Options;
use crate::cli::args::{Files, Mode, parse_version};
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Failure};
use crate::engine::Recording;
use crate::migration::Draft;
use crate::rules::operations::{
    Action, ArgumentPath, Condition, Content, Formula, NamePattern, Operation, Recipe, Selector, Subject,
};
use crate::rules::snippet::BadText;
use crate::syntax::Kind;
use crate::workspace::version::{Constraint, Version};
use crate::workspace::{Source, real_path, relative_to};

/// Set, remove or rename arguments in many module calls or resources at once
#[derive(clap::Args)]
#[command(override_usage = "tfmigrate edit [OPTIONS] <TARGET> <OPERATION>... [PATH]...")]
#[command(after_help = "Examples:
  tfmigrate edit --module ./modules/queue --rename ttl=retention --unset legacy
  tfmigrate edit --module acme/db/aws --version '< 8' --default 'storage=\"gp2\"'
  tfmigrate edit --resource aws_instance --where 'monitoring == false' --set 'tags.Owner=var.team'
  tfmigrate edit --resource 'aws_db_*' --add-block 'lifecycle { prevent_destroy = true }'

EXPR is HCL, so a string needs its own quotes: --set 'engine=\"mysql\"'.
ARG can reach into nested blocks and objects: tags.Owner, tags[\"a/b\"], ingress[*].description.
The operations run in the order in which they are given.")]
pub struct Args {
    /// The files or folders to change [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    mode: Mode,
    /// Record the edit as a migration file too
    #[arg(long)]
    save: bool,
    /// With --save: have `bump` make the edit when it upgrades the module to this version
    #[arg(long, value_name = "VERSION", requires_all = ["save", "module"], conflicts_with_all = ["name", "conditions"], value_parser = parse_version)]
    release: Option<Version>,
    /// The output of `terraform providers schema -json`, for providers that are not built in
    #[arg(long, value_name = "FILE")]
    schema: Vec<PathBuf>,
    #[command(flatten)]
    target: TargetFlags,
    /// Only those whose name, alias or Terragrunt folder matches
    #[arg(long, value_name = "GLOB", help_heading = "Target", value_parser = NamePattern::parse)]
    name: Option<NamePattern>,
    /// Only the calls at these versions of a published module
    #[arg(long, value_name = "CONSTRAINT", help_heading = "Target", requires = "module", value_parser = parse_constraint)]
    version: Option<Constraint>,
    /// Only those that set ARG, or match 'ARG == EXPR' or 'ARG != EXPR'; this compares code, not values
    #[arg(long = "where", value_name = "CONDITION", help_heading = "Target", value_parser = Condition::parse)]
    conditions: Vec<Condition>,
    #[command(flatten)]
    operations: Operations,
    #[command(flatten)]
    files: Files,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
#[command(next_help_heading = "Target")]
struct TargetFlags {
    /// The calls of a module, by its registry or git address, or a folder such as ./modules/vpc
    #[arg(long, value_name = "SOURCE")]
    module: Option<String>,
    /// The resources of a type, which may be a glob
    #[arg(long, value_name = "TYPE", value_parser = NamePattern::parse)]
    resource: Option<NamePattern>,
    /// The data sources of a type
    #[arg(long, value_name = "TYPE", value_parser = NamePattern::parse)]
    data: Option<NamePattern>,
    /// The `provider` blocks of a name
    #[arg(long, value_name = "NAME", value_parser = NamePattern::parse)]
    provider: Option<NamePattern>,
    /// The backends of a type
    #[arg(long, value_name = "TYPE", value_parser = NamePattern::parse)]
    backend: Option<NamePattern>,
}

/// The operations' flags, which clap keeps apart.
#[derive(clap::Args)]
#[group(required = true)]
#[command(next_help_heading = "Operations")]
struct Flags {
    /// Set an argument; in EXPR, `old` is its present value
    #[arg(long, value_name = "ARG=EXPR", value_parser = |text: &str| assignment(text, Action::Set))]
    set: Vec<Operation>,
    /// Set an argument only where it is absent
    #[arg(long, value_name = "ARG=EXPR", value_parser = |text: &str| assignment(text, Action::Default))]
    default: Vec<Operation>,
    /// Remove an argument or block
    #[arg(long, value_name = "ARG", value_parser = |text: &str| ArgumentPath::parse(text).map(|path| Operation::new(path, Action::Unset)))]
    unset: Vec<Operation>,
    /// Rename or move an argument or block; references to a resource's argument change too
    #[arg(long, value_name = "OLD=NEW", value_parser = renaming)]
    rename: Vec<Operation>,
    /// Add a nested block, unless it is there
    #[arg(long, value_name = "HCL", value_parser = addition)]
    add_block: Vec<Operation>,
}

/// The operations in the order of the command line.
struct Operations(Vec<Operation>);

impl FromArgMatches for Operations {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Flags { set, default, unset, rename, add_block } = Flags::from_arg_matches(matches)?;
        let flags =
            [("set", set), ("default", default), ("unset", unset), ("rename", rename), ("add_block", add_block)];
        let mut numbered = Vec::new();
        for (flag, operations) in flags {
            numbered.extend(matches.indices_of(flag).into_iter().flatten().zip(operations));
        }
        numbered.sort_by_key(|(position, _)| *position);
        Ok(Self(numbered.into_iter().map(|(_, operation)| operation).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|operations| *self = operations)
    }
}

impl clap::Args for Operations {
    fn augment_args(command: clap::Command) -> clap::Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Flags::augment_args_for_update(command)
    }
}

fn parse_constraint(text: &str) -> Result<Constraint, &'static str> {
    Constraint::parse(text).ok_or("expected a constraint such as '< 8' or '~> 2.1'")
}

/// The path before `=`, and the text after it.
fn split(text: &str) -> Result<(ArgumentPath, &str), BadText> {
    let (path, rest) = ArgumentPath::parse_start(text)?;
    let value = rest.strip_prefix('=').ok_or_else(|| BadText::new(text, text.len() - rest.len(), "expected `=`"))?;
    Ok((path, value))
}

fn assignment(text: &str, action: fn(Formula) -> Action) -> Result<Operation, BadText> {
    let (path, value) = split(text.trim_end())?;
    Ok(Operation::new(path, action(Formula::parse(value).map_err(|error| error.within(text.trim_end()))?)))
}

fn renaming(text: &str) -> Result<Operation, BadText> {
    let (from, new) = split(text)?;
    let to = ArgumentPath::parse(new).map_err(|error| error.within(text))?;
    match (from == to, from.can_move_to(&to)) {
        (true, _) => Err(BadText::new(new, 0, "the two names are the same").within(text)),
        (_, false) => Err(BadText::new(new, 0, "the old and new path must be the same up to `[*]`").within(text)),
        _ => Ok(Operation::new(from, Action::Rename { to, value: None, read: None })),
    }
}

fn addition(text: &str) -> Result<Operation, BadText> {
    let blocks = Content::parse(text)?;
    if blocks.root().entries().next().is_none() || blocks.root().entries().any(|entry| entry.kind() != Kind::Block) {
        return Err(BadText::new(text, 0, "expected a block; for an argument, use `--set`"));
    }
    Ok(Operation::new(ArgumentPath::default(), Action::Add(blocks)))
}

impl TargetFlags {
    /// The subject, and its label as it was given.
    fn subject(self) -> Result<(Subject, String), Failure> {
        let typed = |subject: fn(NamePattern) -> Subject, name: Option<NamePattern>| {
            name.map(|name| (subject(name.clone()), name.text().to_owned()))
        };
        let typed = typed(Subject::Resource, self.resource)
            .or(typed(Subject::Data, self.data))
            .or(typed(Subject::Provider, self.provider))
            .or(typed(Subject::Backend, self.backend));
        let (None, Some(address)) = (&typed, self.module) else {
            return typed.ok_or_else(|| Failure::Usage("name a target, such as `--module` or `--resource`".to_owned()));
        };
        let subject = match Source::parse(&address).filter(|_| !Path::new(&address).is_dir()) {
            Some(source) => Subject::Published(source),
            None => Subject::Local(
                real_path(Path::new(&address)).map_err(|_| crate::Error::NoModule(address.clone().into()))?,
            ),
        };
        Ok((subject, address))
    }
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    let (subject, label) = args.target.subject()?;
    if matches!(subject, Subject::Local(_)) && (args.version.is_some() || args.release.is_some()) {
        return Err(Failure::Usage("`--version` and `--release` are for a published module".to_owned()));
    }
    let is_narrowed = args.name.is_some() || args.version.is_some() || !args.conditions.is_empty();
    let sought = format!("{subject}{}", if is_narrowed { " that fits the conditions" } else { "" });
    let selector = Selector { subject, name: args.name, version: args.version, conditions: args.conditions };
    let recipe = Recipe { selector, operations: args.operations.0, is_typed: true, reshaping: Default::default() };
    if args.save && args.release.is_none() && !recipe.operations.iter().all(Operation::shows_when_done) {
        return Err(Failure::Usage(
            "a saved `--set`, `--default` or `--add-block` would run again on every `apply`; \
             for a published module, pass `--release` to save it for `bump`"
                .to_owned(),
        ));
    }
    if let Some(path) = recipe.argument_met_again().filter(|_| args.save && args.release.is_none()) {
        return Err(Failure::Usage(format!(
            "these operations write `{path}` and also change it, so if they were saved `apply` would change it again; \
             leave out `--save`, or save with `--release`"
        )));
    }
    let options = Options { schemas: args.schema, ..args.files.options(args.paths) };
    change_places(terminal, &args.mode, &options, &sought, |project, reviewer| {
        if let Subject::Local(dir) = &recipe.selector.subject {
            project.module_at(dir)?;
        }
        if args.save && args.release.is_none() {
            project.check_that_all_is_selected(&options)?;
        }
        let record = args.save.then(|| record(&recipe, &label, args.release.as_ref(), project.workspace.root()));
        project.edit(&recipe, record, reviewer)
    })
}

fn record(recipe: &Recipe, label: &str, release: Option<&Version>, root: &Path) -> Recording {
    let mut draft = release.map_or_else(Draft::default, |release| Draft::for_release(release, Some(label)));
    match &recipe.selector.subject {
        _ if release.is_some() => draft.release(".", recipe.operations.iter().map(|operation| (operation, None))),
        Subject::Local(dir) => draft.recipe(&format!("./{}", relative_to(root, dir)), recipe),
        _ => draft.recipe(label, recipe),
    }
    let first = recipe.operations.first().map_or("", |operation| operation.path.head());
    Recording { subject: format!("edit-{first}").trim_end_matches('-').to_owned(), text: draft.finish() }
}
