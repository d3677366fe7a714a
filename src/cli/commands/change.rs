//! How every command that changes files ends, whatever it has planned.

use super::abandon;
use crate::cli::args::Mode;
use crate::cli::progress::Progress;
use crate::cli::prompt::{Prompt, confirm};
use crate::cli::report::{self, Tense};
use crate::cli::signals::uninterrupted;
use crate::cli::terminal::{Terminal, plural, print_all};
use crate::cli::{Exit, Failure, diff};
use crate::engine::{Reach, Reviewer, Tallied};
use crate::workspace::Buffers;
use crate::{Error, Options, Plan, Project, Recovery, WriteError};

/// For a command that looks for places, and says what became of them. `sought` names one.
pub(super) fn change_places(
    terminal: &Terminal,
    mode: &Mode,
    options: &Options,
    sought: &str,
    plan: impl FnOnce(Project, &dyn Reviewer) -> Result<Tallied, Error>,
) -> Result<Exit, Failure> {
    run(terminal, mode, options, Reach::Code, |project, reviewer| {
        let tallied = plan(project, reviewer)?;
        let tally =
            report::tally(&tallied, sought, if mode.yes || mode.interactive { Tense::Did } else { Tense::Would });
        Ok((tallied.plan, tally))
    })
}

pub(super) fn change(
    terminal: &Terminal,
    mode: &Mode,
    options: &Options,
    reach: Reach,
    plan: impl FnOnce(Project, &dyn Reviewer) -> Result<Plan, Error>,
) -> Result<Exit, Failure> {
    run(terminal, mode, options, reach, |project, reviewer| Ok((plan(project, reviewer)?, String::new())))
}

/// `plan` gives a plan, and the lines that end its summary.
fn run(
    terminal: &Terminal,
    mode: &Mode,
    options: &Options,
    reach: Reach,
    plan: impl FnOnce(Project, &dyn Reviewer) -> Result<(Plan, String), Error>,
) -> Result<Exit, Failure> {
    if !mode.dry_run && !mode.yes && !terminal.can_ask() {
        return Err(Failure::Usage(
            "cannot ask for confirmation without a terminal; pass `--dry-run` to see the changes, or `--yes` to make them".to_owned(),
        ));
    }
    if !mode.dry_run {
        match Project::recover(options)? {
            Some(Recovery::Undone) => {
                terminal.note("an earlier run was interrupted while writing; its changes have been undone")
            }
            Some(Recovery::Finished) => {
                terminal.note("an earlier run was interrupted while writing; its changes have been finished")
            }
            None => {}
        }
    }
    let project = Project::read(options, reach, &Buffers::default())?;
    report::omissions(terminal, &project.workspace);
    let (mut plan, last_lines) =
        if mode.interactive { plan(project, &Prompt(terminal))? } else { plan(project, &Progress::new(terminal))? };
    if let Some(root) = &plan.unfinished {
        let error = WriteError::Unfinished(root.clone());
        return if mode.dry_run {
            Ok(super::check::report_unfinished(terminal, &error))
        } else {
            Err(Error::from(error).into())
        };
    }

    let last_lines = if terminal.is_quiet { "" } else { &last_lines };
    let files = plan.changed_files().count();
    if mode.yes || mode.interactive {
        write(&mut plan)?;
        report::findings(terminal, &plan);
        report::summary(terminal, &plan, Tense::Did);
        terminal.tell(last_lines);
    } else {
        preview(terminal, &plan)?;
        terminal.tell(last_lines);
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
        true => terminal.page(&diff::coloured(terminal, &previews), || report::overview(terminal, plan))?,
        false => print_all(diff::patch(&previews, plan.workspace.top_level()))?,
    }
    report::name_private_files(terminal, &previews);
    report::findings(terminal, plan);
    report::summary(terminal, plan, Tense::Would);
    Ok(())
}

/// A write takes moments, so once it has begun no signal stops it.
pub(super) fn write(plan: &mut Plan) -> Result<(), Failure> {
    Ok(uninterrupted(|| plan.write())?.map_err(Error::from)?)
}
