//! `tfmigrate rewrite`

use std::path::PathBuf;

use super::change::change_places;
use crate::cli::args::{Files, Mode};
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Failure};
use crate::engine::Recording;
use crate::migration::Draft;
use crate::rules::rewrite::Rewrite;

/// Replace every expression that matches a pattern
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tfmigrate rewrite var.env var.environment
  tfmigrate rewrite 'element($list, count.index)' '$list[count.index]' modules/
  tfmigrate rewrite '[for $x in $list : $x.id]' '$list[*].id' --save

A rewrite does what you ask, whether or not that keeps the value. Read the plan afterwards.")]
pub struct Args {
    /// An expression, in which $name stands for any expression
    pattern: String,
    /// What to write in its place, with the same $names
    replacement: String,
    /// The files or folders to change [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    mode: Mode,
    /// Record the rewrite as a migration file too
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    files: Files,
}

pub fn run(terminal: &Terminal, args: Args) -> Result<Exit, Failure> {
    let rewrite = Rewrite::new(&args.pattern, &args.replacement)?;
    let mut record = None;
    if args.save {
        rewrite.check_that_it_ends()?;
        let mut draft = Draft::default();
        draft.rewrite(&rewrite);
        record = Some(Recording { subject: "rewrite".to_owned(), text: draft.finish() });
    }
    let sought = format!("expression that matches `{}`", args.pattern);
    let options = args.files.options(args.paths);
    change_places(terminal, &args.mode, &options, &sought, |project, reviewer| {
        if args.save {
            project.check_that_all_is_selected(&options)?;
        }
        project.rewrite(&rewrite, record, reviewer)
    })
}
