//! Applies accepted fixes to the text in memory. A fix that fails verification is left out.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::verify::{self, Defect};
use super::{Preview, Project};
use crate::rules::{FileOperation, Fix, Group, Proposal};
use crate::syntax::{Edit, FileId, Patch, Tree, layout};
use crate::workspace::{File, Workspace};

/// A file's next revision.
struct Draft {
    file: FileId,
    text: Arc<str>,
    tree: Option<Tree>,
    patches: Vec<Patch>,
    /// Whether names have changed in a way that could leave a reference unresolved.
    affects_names: bool,
}

fn by_file<'p>(proposals: impl Iterator<Item = &'p Proposal>) -> Vec<(FileId, Vec<&'p Edit>)> {
    let mut files: BTreeMap<FileId, Vec<&Edit>> = BTreeMap::new();
    for Proposal { fix, .. } in proposals {
        fix.edits.iter().for_each(|(file, edit)| files.entry(*file).or_default().push(edit));
        fix.adopts.iter().for_each(|file| _ = files.entry(*file).or_default());
    }
    files.into_iter().collect()
}

/// Turns each file that `fix` creates into an empty file of the workspace, and an edit of that.
pub fn open_new_files(workspace: &mut Workspace, fix: &mut Fix) {
    for operation in std::mem::take(&mut fix.operations) {
        match operation {
            FileOperation::Create { path, text } => {
                fix.edits.push((workspace.create(path), Edit::insert(0, text)));
            }
            other => fix.operations.push(other),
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

fn draft(file: &File, edits: &[&Edit]) -> Result<Draft, Defect> {
    let (text, patches) = edited(file, edits).ok_or(Defect::Overlap)?;
    let text: Arc<str> = text.into();
    let (tree, affects_names) = match file.kind {
        kind if !kind.is_parsed() => (None, false),
        _ => {
            let tree = file.parse(text.clone()).map_err(Defect::Unparsable)?;
            let old = file.tree().map_err(|defect| Defect::Unparsable(defect.clone()))?;
            verify::comments(old, &tree)?;
            let affects_names = verify::affects_names(old, &tree);
            (Some(tree), affects_names)
        }
    };
    Ok(Draft { file: file.id, text, tree, patches, affects_names })
}

/// Stages the fixes of `proposals`, and returns for each the defect that kept it out, if any.
pub fn stage(project: &mut Project, proposals: &[Proposal]) -> Vec<Option<Defect>> {
    let mut defects: Vec<Option<Defect>> = vec![None; proposals.len()];
    loop {
        let sound = proposals.iter().zip(&defects).filter(|(_, defect)| defect.is_none()).map(|(proposal, _)| proposal);
        let Err(failures) = try_stage(project, by_file(sound)) else { return defects };
        let known = defects.iter().flatten().count();
        for (proposal, defect) in proposals.iter().zip(&mut defects).filter(|(_, defect)| defect.is_none()) {
            *defect = proposal.fix.files().find_map(|file| failures.get(&file)).cloned();
        }
        if defects.iter().flatten().count() == known {
            return vec![failures.into_values().next(); proposals.len()];
        }
    }
}

fn try_stage(project: &mut Project, edits: Vec<(FileId, Vec<&Edit>)>) -> Result<(), BTreeMap<FileId, Defect>> {
    let workspace = &project.workspace;
    let (drafts, failures): (Vec<Draft>, BTreeMap<FileId, Defect>) =
        edits.par_iter().partition_map(|(file, edits)| match draft(workspace.file(*file), edits) {
            Ok(draft) => rayon::iter::Either::Left(draft),
            Err(defect) => rayon::iter::Either::Right((*file, defect)),
        });
    if !failures.is_empty() {
        return Err(failures);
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
    edits.iter().for_each(|(file, _)| project.workspace.file_mut(*file).undo());
    project.workspace.regenerate();
    Err(failures)
}

/// What `proposals` alone would do to each file.
pub fn preview<'w>(workspace: &'w Workspace, proposals: &[Proposal]) -> Vec<Preview<'w>> {
    // The respelling of 0.11 syntax is staged beforehand, but is part of what is asked.
    let shows_respelling = proposals.iter().any(|proposal| proposal.finding.rule.group == Group::Legacy);
    let preview = |(file, edits): (FileId, Vec<&Edit>)| {
        let file = workspace.file(file);
        let (after, patches) = edited(file, &edits)?;
        let forward = move |span| {
            patches
                .iter()
                .fold(if shows_respelling { file.to_current(span) } else { span }, |span, patch| patch.forward(span))
        };
        Some(Preview {
            file,
            before: if shows_respelling { file.original() } else { file.text() },
            after: after.into(),
            forward: Box::new(forward),
        })
    };
    by_file(proposals.iter()).into_iter().filter_map(preview).collect()
}
