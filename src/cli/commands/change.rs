//! The commands that change files: they plan differently, and then all end the same way.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

use super::{abandon, warn_if_empty};
use crate::analysis::SymbolKind;
use crate::cli::args::{Apply, Bump, Mode, Rename};
use crate::cli::progress::Progress;
use crate::cli::prompt::{Prompt, confirm};
use crate::cli::report::{self, Tense};
use crate::cli::terminal::{Terminal, plural, print_raw};
use crate::cli::{Exit, Failure, diff};
use crate::engine::{Names, RenameRequest, Reviewer};
use crate::rules::rename::{Alias, RenameOptions};
use crate::{Error, Options, Plan, Project, Recovery, WriteError};

pub fn apply(terminal: &Terminal, args: Apply) -> Result<Exit, Failure> {
    let options = args.run.options();
    change(terminal, &args.mode, &options, |project, reviewer| {
        warn_if_empty(terminal, &options, &project);
        project.plan_with(reviewer)
    })
}

pub fn rename(terminal: &Terminal, args: Rename) -> Result<Exit, Failure> {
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
    let request = RenameRequest { kind: args.kind, dir: args.module_dir.clone(), names, options, save: args.save };
    change(terminal, &args.mode, &args.tree.options(vec![args.module_dir]), |project, reviewer| {
        project.rename(&request, reviewer)
    })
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

pub fn bump(terminal: &Terminal, args: Bump) -> Result<Exit, Failure> {
    change(terminal, &args.mode, &args.tree.options(args.paths), |project, reviewer| {
        let plan = project.bump(&args.source, &args.to, args.module_repo.as_deref(), reviewer)?;
        if plan.changed_files().next().is_some() {
            let unchecked = if args.module_repo.is_none() {
                "\n  with `--module-repo`, the calls are checked against its interface too"
            } else {
                ""
            };
            terminal
                .note(&format!("a new version may change the plan by its own doing: read the plan first{unchecked}"));
        } else if plan.records.is_empty() {
            terminal.note(&format!("no call of {} is at a version before {}", args.source.repository, args.to));
        }
        Ok(plan)
    })
}

fn change(
    terminal: &Terminal,
    mode: &Mode,
    options: &Options,
    plan: impl FnOnce(Project, &dyn Reviewer) -> Result<Plan, Error>,
) -> Result<Exit, Failure> {
    if !mode.dry_run && !mode.yes && !terminal.can_ask() {
        return Err(Failure::Usage(
            "there is no terminal to ask on; pass `--dry-run` to see the changes, or `--yes` to make them".to_owned(),
        ));
    }
    if !mode.dry_run {
        match Project::recover(options)? {
            Some(Recovery::Undone) => terminal.note("an earlier write was cut short, and has been undone"),
            Some(Recovery::Finished) => terminal.note("an earlier write was cut short, and has been finished"),
            None => {}
        }
    }
    let project = Project::load(options)?;
    let mut plan =
        if mode.interactive { plan(project, &Prompt(terminal))? } else { plan(project, &Progress::new(terminal))? };
    if let Some(root) = &plan.unfinished {
        let error = WriteError::Unfinished(root.clone());
        return if mode.dry_run {
            Ok(super::check::report_unfinished(terminal, &error))
        } else {
            Err(Error::from(error).into())
        };
    }

    let files = plan.changed_files().count();
    if mode.yes || mode.interactive {
        write(&mut plan)?;
        report::findings(terminal, &plan);
        report::summary(terminal, &plan, Tense::Did);
    } else {
        preview(terminal, &plan)?;
        if !mode.dry_run && files > 0 {
            if !confirm(&format!("Write {}?", plural(files, "file"))) {
                return Err(Error::Interrupted.into());
            }
            write(&mut plan)?;
            terminal.tell(&format!("Changed {}.\n", plural(files, "file")));
        }
    }
    let exit = Exit::of(plan.needs_attention());
    abandon(plan);
    Ok(exit)
}

fn preview(terminal: &Terminal, plan: &Plan) -> Result<(), Failure> {
    let previews = plan.previews();
    match terminal.is_for_a_person() {
        true => {
            let diff = diff::coloured(terminal, &previews);
            terminal.print(&diff)?;
            if terminal.columns().is_some() && diff.lines().nth(1000).is_some() {
                terminal.note("to read a diff this long, pipe `--dry-run --color always` into `less -R`");
            }
        }
        false => print_raw(diff::patch(&previews, plan.workspace.top_level()).as_bytes())?,
    }
    report::name_private_files(terminal, &previews);
    report::findings(terminal, plan);
    report::summary(terminal, plan, Tense::Would);
    Ok(())
}

/// A write takes moments, so once it has begun a signal waits for its end.
pub(super) fn write(plan: &mut Plan) -> Result<(), Failure> {
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGXFSZ] {
        signal_hook::flag::register(signal, Arc::new(AtomicBool::new(false)))?;
    }
    Ok(plan.write().map_err(Error::from)?)
}
