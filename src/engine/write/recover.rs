//! Puts right a write that was cut short, without overwriting any edit made since.

use std::path::Path;

use super::journal::{Journal, draft_path, remove_if_present};
use super::steps::{Rename, Replacement, Step};
use super::{Lock, WriteError};
use crate::engine::relocation::exists;
use crate::workspace::JOURNAL;

/// What was done about a write that an earlier run left unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recovery {
    /// Its files are as they were before it.
    Undone,
    /// Its files are as it would have left them.
    Finished,
}

pub fn recover(root: &Path) -> Result<Option<Recovery>, WriteError> {
    let (committed, draft) = (root.join(JOURNAL), draft_path(root));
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
    let needs_a_person = |reason: &str| Err(WriteError::Unrecoverable(committed.clone(), reason.to_owned()));
    let (renamed, to_rename): (Vec<Rename>, Vec<Rename>) = journal.renames().partition(Rename::was_made);

    // The files that were replaced may have moved since, so the way back is not tried.
    if !renamed.is_empty() && !journal.replacements().any(|replacement| exists(&replacement.pending)) {
        if !to_rename.iter().all(Rename::is_ready) {
            return needs_a_person("a file that it had yet to move or delete has changed since");
        }
        return finish(&journal, &[], &to_rename);
    }

    let (replaced, waiting): (Vec<Replacement>, Vec<Replacement>) =
        journal.replacements().partition(Replacement::was_replaced);
    let is_incomplete = !waiting.is_empty() || !to_rename.is_empty();
    if is_incomplete && replaced.iter().all(Replacement::is_new) {
        return roll_back(&journal).map(|()| Some(Recovery::Undone));
    }
    // An edit made since builds on the new text, so the rest must be brought up to it.
    if !waiting.iter().all(Replacement::is_old) || !to_rename.iter().all(Rename::is_ready) {
        return needs_a_person("both files that it had written and files that it had not have been edited since");
    }
    finish(&journal, &waiting, &to_rename)
}

fn finish(journal: &Journal, to_replace: &[Replacement], to_rename: &[Rename]) -> Result<Option<Recovery>, WriteError> {
    for replacement in to_replace {
        if !replacement.is_prepared() {
            remove_if_present(&replacement.pending)?;
            replacement.prepare()?;
        }
        replacement.replace()?;
    }
    to_rename.iter().try_for_each(Rename::make)?;
    Step::last(journal).try_for_each(|step| step.run(journal))?;
    Ok(Some(Recovery::Finished))
}

/// Undoes a write that has moved nothing.
pub(super) fn roll_back(journal: &Journal) -> Result<(), WriteError> {
    for replacement in journal.replacements().filter(|replacement| replacement.was_replaced() && replacement.is_new()) {
        replacement.restore()?;
    }
    journal.uncommit()?;
    journal.discard()
}
