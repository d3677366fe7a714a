//! Puts right a write that was cut short, without overwriting any edit made since.

use std::path::Path;

use super::journal::{Journal, Target, draft_path, remove_if_present};
use super::{Lock, WriteError, holds};
use crate::workspace::JOURNAL;

/// What was done about a write that an earlier run left unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recovery {
    /// Its files are as they were before it.
    Undone,
    /// Its files are as it would have left them.
    Finished,
}

impl Target<'_> {
    fn is_old(&self) -> bool {
        holds(&self.path, self.entry.before.as_deref())
    }

    fn is_new(&self) -> bool {
        holds(&self.path, Some(&self.entry.after))
    }

    fn was_replaced(&self) -> bool {
        self.pending.symlink_metadata().is_err() && !self.is_old()
    }
}

pub fn recover(root: &Path) -> Result<Option<Recovery>, WriteError> {
    let (committed, draft) = (root.join(JOURNAL), draft_path(root));
    let exists = |path: &Path| path.symlink_metadata().is_ok();
    if !exists(&committed) && !exists(&draft) {
        return Ok(None);
    }
    // The journal may be that of a run that is writing now, and gone once the lock is ours.
    let _lock = Lock::exclusive(root);
    if exists(&draft) {
        // A draft that is itself cut short has had nothing prepared under it.
        Journal::read(root, &draft).map_or_else(|_| remove_if_present(&draft), |journal| journal.discard())?;
        return Ok(Some(Recovery::Undone));
    }
    if !exists(&committed) {
        return Ok(None);
    }
    let journal =
        Journal::read(root, &committed).map_err(|reason| WriteError::Unrecoverable(committed.clone(), reason))?;
    let (replaced, waiting): (Vec<Target>, Vec<Target>) = journal.targets().partition(Target::was_replaced);
    let edited_since = replaced.iter().find(|target| !target.is_new());
    match edited_since {
        None if !waiting.is_empty() => roll_back(&journal).map(|()| Some(Recovery::Undone)),
        // The edit builds on the new text, so the rest must be brought up to it.
        _ if waiting.iter().all(Target::is_old) => {
            for target in waiting {
                if !holds(&target.pending, Some(&target.entry.after)) {
                    remove_if_present(&target.pending)?;
                    target.prepare()?;
                }
                target.replace()?;
            }
            journal.finish().map(|()| Some(Recovery::Finished))
        }
        _ => Err(WriteError::Unrecoverable(
            committed.clone(),
            "both files that it had written and files that it had not have been edited since".to_owned(),
        )),
    }
}

pub(super) fn roll_back(journal: &Journal) -> Result<(), WriteError> {
    journal
        .targets()
        .filter(|target| target.was_replaced() && target.is_new())
        .try_for_each(|target| target.restore())?;
    journal.uncommit()?;
    journal.discard()
}
