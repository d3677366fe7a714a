//! `tfmigrate interface`

use std::path::Path;

use serde_json::json;

use crate::cli::args::{Interface as Args, InterfaceFormat};
use crate::cli::report::interface as render;
use crate::cli::terminal::{Terminal, plural, print_raw};
use crate::cli::{Exit, Failure};
use crate::interface::{Change, Confidence, Interface, What, compare, version_step};
use crate::migration::{self, Draft};
use crate::workspace::Git;
use crate::workspace::version::{self, Version};
use crate::{Error, Project};

const JSON_VERSION: u32 = 1;

pub fn interface(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    let project = Project::load(&args.tree.options(vec![args.module_dir.clone()]))?;
    let (module, index) = (project.module_at(&args.module_dir)?, project.index());
    let current = Interface::of(&index, module).map_err(Error::from)?;
    let Some(revision) = &args.since else {
        let current = current.with_users(&index, module);
        match args.format {
            InterfaceFormat::Json => print_raw(
                format!(
                    "{:#}\n",
                    json!({ "version": JSON_VERSION, "variables": current.variables, "outputs": current.outputs })
                )
                .as_bytes(),
            )?,
            InterfaceFormat::Markdown => terminal.print(&render::markdown_tables(&current))?,
            InterfaceFormat::Text => terminal.print(&render::tables(terminal, &current))?,
        }
        return Ok(Exit::Clean);
    };

    let dir = project.workspace.module(module).dir.clone();
    let git = Git::at(&dir);
    let earlier =
        Interface::at(&git, &git.commit(revision).map_err(Error::from)?, Path::new("")).map_err(Error::from)?;
    let (mut migrations, faults) = migration::in_tree(&project.workspace);
    if let Some(fault) = faults.first() {
        return Err(Failure::Usage(format!(
            "{}: {}; run `tfmigrate check` to see where",
            terminal.path(&project.workspace.file(fault.place.file).path),
            fault.message
        )));
    }
    migrations.retain(|migration| {
        migration.module == dir
            || migration.source.is_some() && project.workspace.file(migration.place.file).dir().parent() == Some(&dir)
    });
    let changes = compare(&earlier, &current, &migrations);
    match args.format {
        InterfaceFormat::Json => print_raw(format!("{:#}\n", json!({ "version": JSON_VERSION, "since": revision, "step": version_step(&changes), "changes": changes })).as_bytes())?,
        InterfaceFormat::Markdown => terminal.print(&render::upgrade_guide(revision, &changes))?,
        InterfaceFormat::Text => terminal.print(&render::changes(&changes))?,
    }

    let is_saved =
        |change: &Change| args.save && matches!(change.what, What::Renamed { confidence: Confidence::High, .. });
    let uncovered =
        changes.iter().filter(|change| change.breaking && !change.is_covered() && !is_saved(change)).count();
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
                "`{revision}` is not a version; pass `--release` with the one that brings the renames"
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
    changes: &[Change],
) -> Result<(), Failure> {
    let mut draft = Draft::for_release(release, source);
    let mut is_empty = true;
    for change in changes.iter().filter(|change| !change.is_covered()) {
        if let What::Renamed { from, confidence } = &change.what {
            draft.rename(
                change.kind,
                ".",
                from,
                &change.name,
                (*confidence == Confidence::Low).then_some("In doubt: uncomment this if it is a rename."),
            );
            is_empty = false;
        }
    }
    let text = draft.finish();
    let is_there = project.workspace.files().iter().any(|file| {
        file.dir() == dir.join("migrations") && !text.split("\n\n").any(|block| !file.mentions(block.trim_end()))
    });
    if is_empty || is_there {
        terminal.note("there is no new rename to record");
        return Ok(());
    }
    let path = migration::next_path(&project.workspace, dir, &format!("v{release}"));
    super::change::write(&mut project.adding(path.clone(), text)?)?;
    terminal.note(&format!("wrote {}", terminal.path(&path)));
    Ok(())
}
