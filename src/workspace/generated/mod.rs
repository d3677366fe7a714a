//! The files that Terragrunt generates from a heredoc or a template.
//!
//! Each is a file of its module like any other, but its text is a [view](view()) of its host,
//! with the same offsets. An edit to it is made in the host, and the view is then taken again.

mod view;

use std::path::Path;

use view::view;

use super::{File, FileKind, Workspace};
use crate::syntax::{Edit, FileId, Kind, Place, Span, layout, literal};

impl Workspace {
    /// Adds the file called `name` that the template at `host` generates, if its code can be read.
    pub fn generate(&mut self, host: Place, name: &Path) -> Option<FileId> {
        if let Some(known) = self.generated_by(host) {
            return Some(known.id);
        }
        let (kind, grammar) = FileKind::of(name);
        let (id, origin) = (FileId(self.files.len() as u32), self.file(host.file));
        let mut file = File::new(id, origin.path.clone(), kind, grammar, Ok(self.view_of(host)?.into()));
        file.tree().ok()?;
        (file.host, file.is_private, file.protection) = (Some(host), origin.is_private, origin.protection);
        self.files.push(file);
        self.generated.entry(host.file).or_default().push(id);
        Some(id)
    }

    fn generated_in(&self, host: FileId) -> impl Iterator<Item = (&File, Span)> {
        let files = self.generated.get(&host).into_iter().flatten().map(|&id| self.file(id));
        files.filter_map(move |file| Some((file, self.file(host).to_current(file.host?.span))))
    }

    /// The file that the template at `host` generates.
    pub fn generated_by(&self, host: Place) -> Option<&File> {
        self.generated_in(host.file).find(|(_, span)| span.start() == host.span.start()).map(|(file, _)| file)
    }

    /// The generated file whose code the text at `place` is, as it stands.
    pub fn generated_over(&self, place: Place) -> Option<&File> {
        let mut files =
            self.generated_in(place.file).filter(|(_, span)| span.contains(place.span)).map(|(file, _)| file);
        files.find(|file| !file.modules.is_empty() && !self.is_interpolated(Place { file: file.id, ..place }))
    }

    fn view_of(&self, host: Place) -> Option<String> {
        let file = self.file(host.file);
        let root = file.tree().ok()?.root();
        if file.kind == FileKind::Template {
            return view(root);
        }
        let inner = root.tree().node_at(file.to_current(host.span).start())?;
        view(inner.ancestors().find(|node| matches!(node.kind(), Kind::Heredoc | Kind::Template | Kind::String))?)
    }

    /// Brings the generated files up to date with their hosts.
    pub fn regenerate(&mut self) {
        for id in self.generated.values().flatten().copied().collect::<Vec<_>>() {
            let view = self.file(id).host.and_then(|host| self.view_of(host)).unwrap_or_default();
            if view != self.file(id).text() {
                self.file_mut(id).replace(view.into());
            }
        }
    }

    /// Whether a file is selected or, if it is generated, its host is.
    pub fn is_selected_or_generated(&self, file: &File) -> bool {
        file.host.map_or(file, |host| self.file(host.file)).is_selected
    }

    /// The place as it is on disk.
    pub fn in_host(&self, place: Place) -> Place {
        Place { file: self.file(place.file).host.map_or(place.file, |host| host.file), ..place }
    }

    /// Whether the text at `place` depends on what Terragrunt puts into it.
    pub fn is_interpolated(&self, place: Place) -> bool {
        let file = self.file(place.file);
        file.host.is_some_and(|host| place.span.of(file.text()) != place.span.of(self.file(host.file).text()))
    }

    /// Turns the edits of generated files into edits of their hosts. It fails with the place of one
    /// that would overwrite an interpolation.
    pub fn move_edits_to_hosts(&self, edits: &mut Vec<(FileId, Edit)>) -> Result<(), Place> {
        let mut moved: Vec<_> = edits.extract_if(.., |(file, _)| self.file(*file).host.is_some()).collect();
        moved.sort_by_key(|(file, edit)| (*file, edit.span));
        for in_file in moved.chunk_by(|a, b| a.0 == b.0) {
            let file = self.file(in_file[0].0);
            for edit in layout::with_realignment(file.text(), in_file.iter().map(|(_, edit)| edit.clone()).collect()) {
                let place = Place { file: file.id, span: edit.span };
                if self.is_interpolated(place) {
                    return Err(self.in_host(place));
                }
                edits.push((self.in_host(place).file, Edit::replace(edit.span, literal::escape_markers(&edit.text))));
            }
        }
        Ok(())
    }
}
