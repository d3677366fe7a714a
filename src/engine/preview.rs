//! Each file before and after a change, for diffs.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::relocation::Relocations;
use crate::syntax::Span;
use crate::workspace::File;

pub struct Preview<'a> {
    /// `None` for a new file.
    pub old_path: Option<Cow<'a, Path>>,
    /// `None` for a file that is deleted.
    pub new_path: Option<Cow<'a, Path>>,
    /// Git ignores it, so its text is never shown.
    pub is_private: bool,
    /// It is a symbolic link, and its text is its target.
    pub is_link: bool,
    /// Both are empty for a file that is only moved.
    pub before: Cow<'a, str>,
    pub after: Cow<'a, str>,
    /// Where a span of `before` is in `after`, which spares the diff most of its search.
    pub forward: Box<dyn Fn(Span) -> Span + Send + Sync + 'a>,
}

impl<'a> Preview<'a> {
    pub fn of_edit(
        file: &'a File,
        before: &'a str,
        after: Cow<'a, str>,
        forward: impl Fn(Span) -> Span + Send + Sync + 'a,
    ) -> Self {
        Self {
            old_path: (!file.is_new).then_some(Cow::Borrowed(&file.path)),
            new_path: Some(Cow::Borrowed(&file.path)),
            is_private: file.is_private,
            is_link: false,
            before: before.into(),
            after,
            forward: Box::new(forward),
        }
    }

    fn of_path(path: &Path, relocations: &Relocations) -> Self {
        Self {
            old_path: Some(path.to_owned().into()),
            new_path: Some(path.to_owned().into()),
            is_private: relocations.private.contains(path),
            is_link: false,
            before: "".into(),
            after: "".into(),
            forward: Box::new(|span| span),
        }
    }

    /// Where it is now, or else where it will be.
    pub fn path(&self) -> &Path {
        self.old_path.as_deref().or(self.new_path.as_deref()).unwrap_or(Path::new(""))
    }
}

/// The previews of edits, together with the moves and deletions that follow them.
pub fn with_relocations<'a>(edited: Vec<Preview<'a>>, relocations: &Relocations) -> Vec<Preview<'a>> {
    if relocations.is_empty() {
        return edited;
    }
    let mut previews: BTreeMap<PathBuf, Preview> =
        edited.into_iter().map(|preview| (preview.path().to_owned(), preview)).collect();
    for link in &relocations.relinks {
        let (before, after) = (link.before.clone().into(), link.after.clone().into());
        previews.insert(
            link.path.clone(),
            Preview { before, after, is_link: true, ..Preview::of_path(&link.path, relocations) },
        );
    }
    for moved in &relocations.moved_files {
        previews.entry(moved.from.clone()).or_insert_with(|| Preview::of_path(&moved.from, relocations));
    }
    let destination = relocations.destinations();
    for (path, preview) in &mut previews {
        if let Some(to) = destination(path) {
            preview.new_path = Some(to.into());
        }
    }
    for deletion in &relocations.deletions {
        let preview = Preview::of_path(&deletion.path, relocations);
        let before = deletion.content.clone().into();
        previews
            .insert(deletion.path.clone(), Preview { new_path: None, before, is_link: deletion.is_link, ..preview });
    }
    previews.into_values().collect()
}
