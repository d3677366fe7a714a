//! Applies accepted fixes to the text in memory. A fix that fails verification is left out.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Project;
use super::preview::{self, Preview};
use super::relocation::{self, Relocations};
use super::verify::{self, CommentBalance, Defect};
use crate::rules::{FileOperation, Fix, Group, Proposal};
use crate::syntax::{self, Edit, FileId, Grammar, Patch, Span, layout};
use crate::workspace::{Batch, File, ModuleId, Workspace};

/// What the fixes of one round ask of one file.
#[derive(Default)]
struct Request<'p> {
    edits: Vec<&'p Edit>,
    discards: Vec<Span>,
    is_reformatted: bool,
    is_deleted: bool,
}

type Requests<'p> = FxHashMap<FileId, Request<'p>>;

/// What is left to check of a file's new revision, once the other files have theirs.
#[derive(Default)]
struct Staged {
    comments: CommentBalance,
    /// Whether names have changed in a way that could leave a reference unresolved.
    affects_names: bool,
    is_only_renamed: bool,
}

fn by_file<'p>(workspace: &Workspace, proposals: impl Iterator<Item = &'p Proposal>) -> Requests<'p> {
    let mut files = Requests::default();
    for Proposal { fix, .. } in proposals {
        fix.edits.iter().for_each(|(file, edit)| files.entry(*file).or_default().edits.push(edit));
        fix.adopts.iter().for_each(|file| _ = files.entry(*file).or_default());
        fix.reformats.iter().for_each(|file| files.entry(*file).or_default().is_reformatted = true);
        for place in fix.discards.iter().map(|&place| workspace.in_host(place)) {
            files.entry(place.file).and_modify(|request| request.discards.push(place.span));
        }
        for operation in &fix.operations {
            if let FileOperation::Delete { path } = operation
                && let Some(file) = relocation::file_at(workspace, path)
            {
                files.entry(file.id).or_default().is_deleted = true;
            }
        }
    }
    files
}

/// Adds the edits that fill the files which `fix` creates and empty those which it deletes, so that
/// verification and later stages see the tree as it will be.
pub fn express_as_edits(workspace: &mut Workspace, fix: &mut Fix) {
    for operation in &fix.operations {
        match operation {
            FileOperation::Create { path, text } => {
                fix.edits.push((workspace.create(path.clone()), Edit::insert(0, text.clone())));
            }
            FileOperation::Delete { path } => {
                let Some(file) = relocation::file_at(workspace, path) else { continue };
                fix.edits.retain(|(edited, _)| *edited != file.id);
                fix.edits.push((file.id, Edit::delete(Span::new(0, file.text().len()))));
            }
            FileOperation::Move { .. } | FileOperation::Relink { .. } => {}
        }
    }
}

/// Makes the edits, then mends the layout that they disturb.
pub fn edited(file: &File, edits: &[&Edit]) -> Option<(String, Vec<Patch>)> {
    let (text, patch) = Patch::apply(file.text(), edits.iter().copied())?;
    match file.is_native_code().then(|| layout::realign(file.text(), &text, &patch)).filter(|edits| !edits.is_empty()) {
        Some(edits) => Patch::apply(&text, &edits).map(|(text, realignment)| (text, vec![patch, realignment])),
        None => Some((text, vec![patch])),
    }
}

fn requested_text(file: &File, request: &Request) -> Option<(String, Vec<Patch>)> {
    if !request.is_reformatted || !file.is_native_code() {
        return edited(file, &request.edits);
    }
    let (text, patch) = Patch::apply(file.text(), request.edits.iter().copied())?;
    let (text, formatting) = Patch::apply(&text, &layout::format(&text))?;
    Some((text, vec![patch, formatting]))
}

fn stage_file(file: &mut File, request: &Request) -> Result<Staged, Defect> {
    let (text, patches) = requested_text(file, request).ok_or(Defect::Overlap)?;
    let (text, mut staged) = (Arc::<str>::from(text), Staged::default());
    if file.stage_if_only_renamed(&text, &patches) {
        return Ok(Staged { affects_names: true, is_only_renamed: true, ..staged });
    }
    let tree = if request.is_deleted {
        if !text.is_empty() {
            return Err(Defect::AddsToDeleted);
        }
        staged.affects_names = file.kind.is_parsed();
        // No text at all is not JSON.
        syntax::parse(file.id, "".into(), Grammar::Hcl).ok()
    } else if file.kind.is_parsed() {
        let tree = file.parse(text.clone()).map_err(Defect::Unparsable)?;
        let is_blank = file.is_new && file.text().is_empty();
        let old = (!is_blank).then(|| file.tree()).transpose().map_err(|fault| Defect::Unparsable(fault.clone()))?;
        staged.comments = CommentBalance::of(old, &tree, &request.discards);
        staged.affects_names = old.is_none_or(|old| verify::affects_names(old, &tree));
        Some(tree)
    } else {
        None
    };
    file.stage(text, tree, patches);
    Ok(staged)
}

/// What came of a [`Batch`].
struct StagedBatch {
    files: Vec<(FileId, Result<Staged, Defect>)>,
    /// Its module, if that has been seen to declare all that it refers to.
    self_sufficient: Option<ModuleId>,
}

fn stage_batch(Batch { module, files }: Batch, requests: &Requests) -> StagedBatch {
    const FILES_AT_ONCE: usize = 16;
    let stage = |file: &mut File| requests.get(&file.id).map(|request| stage_file(file, request));
    let outcomes: Vec<_> = files.into_par_iter().with_min_len(FILES_AT_ONCE).map(|file| (stage(file), file)).collect();
    // It is checked now, while its trees are in the cache. One that calls another must wait for that one.
    let self_sufficient = module.filter(|_| {
        let files = || outcomes.iter().map(|(_, file)| file);
        outcomes.iter().any(|(outcome, _)| matches!(outcome, Some(Ok(Staged { affects_names: true, .. }))))
            && !files().any(|file| file.may_have_local_source())
            && verify::is_self_sufficient(&Vec::from_iter(files().filter_map(|file| file.tree().ok())))
    });
    let finish = |(outcome, file): (Option<Result<Staged, Defect>>, &mut File)| {
        // Little follows a rename, and the room that this tree took can hold the next file's new text.
        if self_sufficient.is_some() && matches!(outcome, Some(Ok(Staged { is_only_renamed: true, .. }))) {
            file.release_tree();
        }
        Some((file.id, outcome?))
    };
    StagedBatch { files: outcomes.into_iter().filter_map(finish).collect(), self_sufficient }
}

/// Stages the fixes of `proposals`, and returns for each the defect that kept it out, if any.
pub fn stage(project: &mut Project, proposals: &[Proposal]) -> Vec<Option<Defect>> {
    let mut defects: Vec<Option<Defect>> = vec![None; proposals.len()];
    loop {
        let sound = proposals.iter().zip(&defects).filter(|(_, defect)| defect.is_none()).map(|(proposal, _)| proposal);
        let requests = by_file(&project.workspace, sound);
        let Err(failures) = try_stage(project, &requests) else { return defects };
        let known = defects.iter().flatten().count();
        for (proposal, defect) in proposals.iter().zip(&mut defects).filter(|(_, defect)| defect.is_none()) {
            *defect = proposal.fix.files().find_map(|file| failures.get(&file)).cloned();
        }
        if defects.iter().flatten().count() == known {
            return vec![failures.into_values().next(); proposals.len()];
        }
    }
}

fn try_stage(project: &mut Project, requests: &Requests) -> Result<(), BTreeMap<FileId, Defect>> {
    let batches = project.workspace.batches_mut(requests.keys().copied());
    let batches: Vec<_> = batches.into_par_iter().map(|batch| stage_batch(batch, requests)).collect();
    let (mut staged, mut failures, mut self_sufficient) = (Vec::new(), BTreeMap::new(), FxHashSet::default());
    for batch in batches {
        self_sufficient.extend(batch.self_sufficient);
        for (file, outcome) in batch.files {
            match outcome {
                Ok(outcome) => staged.push((file, outcome)),
                Err(defect) => drop(failures.insert(file, defect)),
            }
        }
    }
    project.workspace.regenerate();
    if failures.is_empty() {
        let losers = CommentBalance::losers(staged.iter().map(|(file, staged)| (*file, &staged.comments)));
        failures.extend(losers.into_iter().map(|file| (file, Defect::CommentLost)));
    }
    if failures.is_empty() {
        let suspects: Vec<FileId> = staged.iter().filter(|(_, it)| it.affects_names).map(|&(file, _)| file).collect();
        let worse = with_more_unresolved(project, requests, &suspects, &self_sufficient);
        failures.extend(worse.into_iter().map(|file| (file, Defect::Unresolved)));
    }
    if failures.is_empty() {
        return Ok(());
    }
    staged.iter().for_each(|&(file, _)| _ = project.workspace.file_mut(file).undo());
    project.workspace.regenerate();
    Err(failures)
}

/// Those of `suspects` around which more references are unresolved than before `staged` were.
fn with_more_unresolved(
    project: &mut Project,
    staged: &Requests,
    suspects: &[FileId],
    self_sufficient: &FxHashSet<ModuleId>,
) -> Vec<FileId> {
    let counts = suspects.iter().copied().zip(verify::unresolved(project, suspects, self_sufficient));
    let (suspects, after): (Vec<FileId>, Vec<usize>) = counts.filter(|&(_, count)| count > 0).unzip();
    // Most code has none, so the old text is seldom looked at again.
    if suspects.is_empty() {
        return suspects;
    }
    let undone: Vec<_> = staged.keys().filter_map(|&id| Some((id, project.workspace.file_mut(id).undo()?))).collect();
    project.workspace.regenerate();
    let before = verify::unresolved(project, &suspects, &FxHashSet::default());
    undone.into_iter().for_each(|(id, revision)| project.workspace.file_mut(id).redo(revision));
    project.workspace.regenerate();
    let counts = suspects.into_iter().zip(before.into_iter().zip(after));
    counts.filter(|(_, (before, after))| after > before).map(|(file, _)| file).collect()
}

/// What `proposals` alone would do to each file.
pub fn preview<'w>(workspace: &'w Workspace, proposals: &[Proposal]) -> Vec<Preview<'w>> {
    // The respelling of 0.11 syntax is staged beforehand, but is part of what is asked.
    let shows_respelling = proposals.iter().any(|proposal| proposal.finding.rule.group == Group::Legacy);
    let preview = |(file, request): (FileId, Request)| {
        let file = workspace.file(file);
        let (after, patches) = requested_text(file, &request)?;
        let forward = move |span| {
            patches
                .iter()
                .fold(if shows_respelling { file.to_current(span) } else { span }, |span, patch| patch.forward(span))
        };
        let before = if shows_respelling { file.original() } else { file.text() };
        Some(Preview::of_edit(file, before, after.into(), forward))
    };
    let edited = BTreeMap::from_iter(by_file(workspace, proposals.iter())).into_iter().filter_map(preview).collect();
    let operations: Vec<FileOperation> =
        proposals.iter().flat_map(|proposal| proposal.fix.operations.clone()).collect();
    preview::with_relocations(edited, &Relocations::of(workspace, &operations).unwrap_or_default())
}
