//! A progress bar that appears only once a run has proved to be long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::terminal::Terminal;
use crate::engine::Reviewer;

const PATIENCE: Duration = Duration::from_millis(400);

pub struct Progress {
    bar: ProgressBar,
    /// When to show it; never, if no one is watching.
    due: Option<Instant>,
}

impl Progress {
    pub fn new(terminal: &Terminal) -> Self {
        let style = ProgressStyle::with_template("{msg:>10} [{bar:40}] {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let is_watched = !terminal.is_quiet && !ProgressDrawTarget::stderr().is_hidden();
        Self {
            bar: ProgressBar::hidden().with_style(style.progress_chars("=> ")),
            due: is_watched.then(|| Instant::now() + PATIENCE),
        }
    }
}

impl Reviewer for Progress {
    fn begin(&self, step: &'static str, total: usize) {
        self.bar.set_message(step);
        self.bar.set_length(total as u64);
        self.bar.set_position(0);
    }

    fn advance(&self) {
        if let Some(due) = self.due {
            if Instant::now() > due && self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.inc(1);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
