//! Finds the fixes that get in each other's way.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::{FileOperation, Proposal};
use crate::syntax::{Edit, FileId, Span};

/// For each proposal, whether it must wait because it overlaps an earlier one that does not.
pub fn must_wait(proposals: &[Proposal]) -> Vec<bool> {
    let mut waits = vec![false; proposals.len()];
    if proposals.len() < 2 {
        return waits;
    }
    let mut clashes = clashes_of_edits(proposals).into_iter().peekable();
    let mut claimed = Claimed::default();
    for (number, proposal) in proposals.iter().enumerate() {
        while let Some(Clash { earlier, .. }) = clashes.next_if(|clash| clash.later == number) {
            waits[number] |= !waits[earlier];
        }
        let paths = || proposal.fix.operations.iter().flat_map(FileOperation::paths);
        waits[number] |= paths().any(|path| claimed.covers(path));
        if !waits[number] {
            paths().for_each(|path| claimed.add(path));
        }
    }
    waits
}

/// Two proposals, by number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Clash {
    later: usize,
    earlier: usize,
}

fn clashes_of_edits(proposals: &[Proposal]) -> Vec<Clash> {
    let mut edits: Vec<(FileId, &Edit, usize)> = Vec::new();
    for (number, proposal) in proposals.iter().enumerate() {
        edits.extend(proposal.fix.edits.iter().map(|(file, edit)| (*file, edit, number)));
    }
    edits.par_sort_unstable_by_key(|&(file, edit, number)| (file, edit.span, number));

    let mut clashes = Vec::new();
    // The edits that have begun and not ended.
    let mut open: Vec<(FileId, &Edit, usize)> = Vec::new();
    // Who makes each insertion. Made twice, it would give two commas, or the same argument twice.
    let mut inserters: FxHashMap<(FileId, Span, &str), usize> = FxHashMap::default();
    for (file, edit, number) in edits {
        open.retain(|&(other_file, other, _)| other_file == file && other.span.end() > edit.span.start());
        // The modules that share a file each ask for the same replacement in it, which is made once.
        let overlapped = open.iter().filter(|(_, other, _)| *other != edit).map(|&(_, _, owner)| owner);
        let is_insertion = edit.span.len() == 0 && !edit.is_empty();
        let repeated = is_insertion.then(|| *inserters.entry((file, edit.span, &edit.text)).or_insert(number));
        for other in overlapped.chain(repeated).filter(|&other| other != number) {
            clashes.push(Clash { later: number.max(other), earlier: number.min(other) });
        }
        open.push((file, edit, number));
    }
    clashes.sort_unstable();
    clashes
}

/// The paths that are created, moved or deleted.
#[derive(Default)]
pub struct Claimed<'p> {
    paths: FxHashSet<&'p Path>,
    folders_above: FxHashSet<&'p Path>,
}

impl<'p> Claimed<'p> {
    pub fn add(&mut self, path: &'p Path) {
        self.paths.insert(path);
        self.folders_above.extend(path.ancestors());
    }

    /// Whether `path` is one of them, is inside one, or holds one.
    pub fn covers(&self, path: &Path) -> bool {
        self.folders_above.contains(path) || path.ancestors().any(|outer| self.paths.contains(outer))
    }
}
