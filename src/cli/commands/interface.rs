//! `tfmigrate interface`

use std::path::{Path, PathBuf};

use clap::{ValueEnum, ValueHint};
use serde_json::json;

use crate::cli::args::{Tree, parse_version};
use crate::cli::report::interface as render;
use crate::cli::terminal::{Terminal, plural, print_raw};
use crate::cli::{Exit, Failure};
use crate::interface::{Difference, Interface, Upgrade, What, compare, is_convincing, version_step};
use crate::migration::{self, Draft};
use crate::workspace::version::{self, Version};
use crate::workspace::{Git, Source};
use crate::{Error, Project};

const JSON_VERSION: u32 = 1;

/// Show a module's variables and outputs, or what changed in them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate interface modules/vpc
  tfmigrate interface . --since v1.4.0 --save
  tfmigrate interface . --since v1.4.0 --format markdown > UPGRADE.md

With --since, exits with 1 on a breaking change that no migration file covers.")]
pub struct Args {
    /// The folder of the module
    #[arg(value_hint = ValueHint::DirPath, default_value = ".")]
    module_dir: PathBuf,
    /// Compare with this git revision
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// How to print it
    #[arg(long, default_value = "text")]
    format: Format,
    /// Write the breaking changes as a migration file in the module
    #[arg(long, requires = "since")]
    save: bool,
    /// The version of the new release [default: the next major after REV]
    #[arg(long, value_name = "VERSION", requires = "save", value_parser = parse_version)]
    release: Option<Version>,
    /// The module's published address, for a file that is to be kept outside its repository
    #[arg(long, value_name = "ADDRESS", requires = "save")]
    source: Option<String>,
    #[command(flatten)]
    tree: Tree,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    #[value(alias = "table")]
    Text,
    Json,
    Markdown,
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    let project = Project::load(&args.tree.options(vec![args.module_dir.clone()]))?;
    let (module, index) = (project.module_at(&args.module_dir)?, project.index());
    let current = Interface::of(&index, module).map_err(Error::from)?;
    let Some(revision) = &args.since else {
        let current = current.with_users(&index, module);
        match args.format {
            Format::Json => print_raw(
                format!(
                    "{:#}\n",
                    json!({ "version": JSON_VERSION, "variables": current.variables, "outputs": current.outputs })
                )
                .as_bytes(),
            )?,
            Format::Markdown => terminal.print(&render::markdown_tables(&current))?,
            Format::Text => terminal.print(&render::tables(terminal, &current))?,
        }
        return Ok(Exit::Clean);
    };

    let dir = project.workspace.module(module).dir.clone();
    let git = Git::at(&dir);
    let earlier =
        Interface::at(&git, &git.commit(revision).map_err(Error::from)?, Path::new("")).map_err(Error::from)?;
    let (files, faults) = migration::files_in_tree(&project.workspace);
    if let Some(fault) = faults.first() {
        return Err(Failure::Usage(format!(
            "{}: {}; run `tfmigrate check` to see where",
            terminal.path(&project.workspace.file(fault.place.file).path),
            fault.message
        )));
    }
    let since = version::parse(revision);
    let mut recorded = Vec::new();
    for (file, read) in files.iter().filter(|(_, read)| read.version.is_none() || read.version > since) {
        let is_beside = |_: &&Source| file.dir().parent() == Some(&dir);
        let folder = read.sources.first().filter(is_beside).map_or(&*dir, |source| Path::new(&source.subfolder));
        recorded.extend(read.operations_for(folder));
    }
    drop(files);
    let changes = compare(&earlier, &current, &recorded);
    match args.format {
        Format::Json => print_raw(format!("{:#}\n", json!({ "version": JSON_VERSION, "since": revision, "step": version_step(&changes), "changes": changes })).as_bytes())?,
        Format::Markdown => terminal.print(&render::upgrade_guide(revision, &changes))?,
        Format::Text => terminal.print(&render::changes(&changes))?,
    }

    let is_in_doubt = |change: &Difference| matches!(change.what, What::Renamed { .. }) && !is_convincing(change);
    let is_saved = |change: &Difference| args.save && !is_in_doubt(change);
    let uncovered = changes.iter().filter(|change| change.breaking && !change.is_covered && !is_saved(change)).count();
    if args.save {
        let tagged = || {
            git.tags_here()
                .iter()
                .filter_map(|tag| version::parse(tag))
                .max()
                .filter(|here| Some(here) > version::parse(revision).as_ref())
        };
        let release = args.release.or_else(tagged).or_else(|| version::parse(revision).map(next_breaking));
        let release = release.ok_or_else(|| {
            Failure::Usage(format!(
                "`{revision}` is not a version; pass `--release` with the one that brings the changes"
            ))
        })?;
        drop(index);
        save(terminal, project, &dir, &release, args.source.as_deref(), &changes)?;
    }
    if !terminal.is_quiet {
        let gate = if uncovered > 0 {
            format!(" No migration file covers {}.", plural(uncovered, "breaking change"))
        } else {
            String::new()
        };
        terminal.tell(&format!(
            "Since {}: {}, so the next release is {}.{gate}\n",
            crate::cli::terminal::inline(revision),
            plural(changes.len(), "change"),
            version_step(&changes)
        ));
    }
    Ok(Exit::of(uncovered > 0))
}

fn next_breaking(version: Version) -> Version {
    if version.major == 0 {
        Version::new(0, version.minor.saturating_add(1), 0)
    } else {
        Version::new(version.major.saturating_add(1), 0, 0)
    }
}

fn save(
    terminal: &Terminal,
    project: Project,
    dir: &Path,
    release: &Version,
    source: Option<&str>,
    changes: &[Difference],
) -> Result<(), Failure> {
    let mut draft = Draft::for_release(release, source);
    let upgrade = Upgrade::of(changes, is_convincing, "");
    upgrade.write(&mut draft, ".");
    let text = draft.finish();
    let is_there = project.workspace.files().iter().any(|file| {
        file.dir() == dir.join("migrations") && !text.split("\n\n").any(|block| !file.mentions(block.trim_end()))
    });
    if upgrade.is_empty() || is_there {
        terminal.note("there is no new breaking change to record");
        return Ok(());
    }
    let path = migration::next_path(&project.workspace, dir, &format!("v{release}"));
    super::change::write(&mut project.adding(path.clone(), text)?)?;
    terminal.note(&format!("wrote {}", terminal.path(&path)));
    Ok(())
}
