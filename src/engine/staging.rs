//! Applies accepted fixes to the text in memory. A fix that fails verification is left out.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::Project;
use super::preview::{self, Preview};
use super::relocation::{self, Relocations};
use super::verify::{self, CommentBalance, Defect};
use crate::rules::{FileOperation, Fix, Group, Proposal};
use crate::syntax::{self, Edit, FileId, Grammar, Patch, Span, Tree, layout};
use crate::workspace::{File, Workspace};

/// What the fixes of one round ask of one file.
#[derive(Default)]
struct Request<'p> {
    edits: Vec<&'p Edit>,
    discards: Vec<Span>,
    is_reformatted: bool,
    is_deleted: bool,
}

/// A file's next revision.
struct Draft {
    file: FileId,
    text: Arc<str>,
    tree: Option<Tree>,
    patches: Vec<Patch>,
    comments: CommentBalance,
    /// Whether names have changed in a way that could leave a reference unresolved.
    affects_names: bool,
}

fn by_file<'p>(workspace: &Workspace, proposals: impl Iterator<Item = &'p Proposal>) -> Vec<(FileId, Request<'p>)> {
    let mut files: BTreeMap<FileId, Request> = BTreeMap::new();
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
    files.into_iter().collect()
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

fn draft(file: &File, request: &Request) -> Result<Draft, Defect> {
    let (text, patches) = requested_text(file, request).ok_or(Defect::Overlap)?;
    let mut draft = Draft {
        file: file.id,
        text: text.into(),
        tree: None,
        patches,
        comments: CommentBalance::default(),
        affects_names: false,
    };
    if request.is_deleted {
        if !draft.text.is_empty() {
            return Err(Defect::AddsToDeleted);
        }
        // No text at all is not JSON.
        draft.tree = syntax::parse(file.id, "".into(), Grammar::Hcl).ok();
        draft.affects_names = file.kind.is_parsed();
    } else if file.kind.is_parsed() {
        let tree = file.parse(draft.text.clone()).map_err(Defect::Unparsable)?;
        let is_blank = file.is_new && file.text().is_empty();
        let old = (!is_blank).then(|| file.tree()).transpose().map_err(|fault| Defect::Unparsable(fault.clone()))?;
        draft.comments = CommentBalance::of(old, &tree, &request.discards);
        draft.affects_names = old.is_none_or(|old| verify::affects_names(old, &tree));
        draft.tree = Some(tree);
    }
    Ok(draft)
}

/// Stages the fixes of `proposals`, and returns for each the defect that kept it out, if any.
pub fn stage(project: &mut Project, proposals: &[Proposal]) -> Vec<Option<Defect>> {
    let mut defects: Vec<Option<Defect>> = vec![None; proposals.len()];
    loop {
        let sound = proposals.iter().zip(&defects).filter(|(_, defect)| defect.is_none()).map(|(proposal, _)| proposal);
        let requests = by_file(&project.workspace, sound);
        let Err(failures) = try_stage(project, requests) else { return defects };
        let known = defects.iter().flatten().count();
        for (proposal, defect) in proposals.iter().zip(&mut defects).filter(|(_, defect)| defect.is_none()) {
            *defect = proposal.fix.files().find_map(|file| failures.get(&file)).cloned();
        }
        if defects.iter().flatten().count() == known {
            return vec![failures.into_values().next(); proposals.len()];
        }
    }
}

fn try_stage(project: &mut Project, requests: Vec<(FileId, Request)>) -> Result<(), BTreeMap<FileId, Defect>> {
    let workspace = &project.workspace;
    let (drafts, failures): (Vec<Draft>, BTreeMap<FileId, Defect>) =
        requests.par_iter().partition_map(|(file, request)| match draft(workspace.file(*file), request) {
            Ok(draft) => rayon::iter::Either::Left(draft),
            Err(defect) => rayon::iter::Either::Right((*file, defect)),
        });
    if !failures.is_empty() {
        return Err(failures);
    }
    let losers = CommentBalance::losers(drafts.iter().map(|draft| (draft.file, &draft.comments)));
    if !losers.is_empty() {
        return Err(losers.into_iter().map(|file| (file, Defect::CommentLost)).collect());
    }
    let suspects: Vec<FileId> = drafts.iter().filter(|draft| draft.affects_names).map(|draft| draft.file).collect();
    let before = verify::unresolved(project, &suspects);
    for draft in drafts {
        project.workspace.file_mut(draft.file).stage(draft.text, draft.tree, draft.patches);
    }
    project.workspace.regenerate();
    let after = verify::unresolved(project, &suspects);
    let worse = suspects.iter().zip(before.iter().zip(&after)).filter(|(_, (before, after))| after > before);
    let failures: BTreeMap<FileId, Defect> = worse.map(|(&file, _)| (file, Defect::Unresolved)).collect();
    if failures.is_empty() {
        return Ok(());
    }
    requests.iter().for_each(|(file, _)| project.workspace.file_mut(*file).undo());
    project.workspace.regenerate();
    Err(failures)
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
    let edited = by_file(workspace, proposals.iter()).into_iter().filter_map(preview).collect();
    let operations: Vec<FileOperation> =
        proposals.iter().flat_map(|proposal| proposal.fix.operations.clone()).collect();
    preview::with_relocations(edited, &Relocations::of(workspace, &operations).unwrap_or_default())
}
