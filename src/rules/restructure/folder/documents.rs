//! The links in Markdown, and the mentions of the folder that only a person can judge.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use regex::Regex;

use super::shift::Spelling;
use super::{Mover, RULE};
use crate::rules::{Finding, Severity};
use crate::syntax::literal::continues_identifier;
use crate::syntax::{Edit, Place, Span, layout};
use crate::workspace::{File, FileKind, normalize};

/// `[text](path)`, `[name]: path`, and the `href` or `src` of a tag.
const LINK: &str =
    r##"(?m)(?:\]\(<([^>#?\n]+)|\]\( *([^\s)#?<]+)|^ {0,3}\[[^\]\n]+\]: +([^\s#?]+)|\b(?:href|src)="([^"#?\n]+))"##;
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'(').add(b')').add(b'#').add(b'?').add(b'"').add(b'%');

impl Mover<'_, '_, '_> {
    pub(super) fn mend_documents(&mut self) {
        let (Ok(link), name) = (Regex::new(LINK), self.folder_name()) else { return };
        let encoded = utf8_percent_encode(&name, ESCAPED).to_string();
        for file in self.index.workspace.files() {
            let is_markdown = file.path.extension().is_some_and(|extension| extension == "md");
            let is_concerned = || self.shift.moves(&file.path) || file.mentions(&name) || file.mentions(&encoded);
            if !is_markdown || file.protection.is_some() || !is_concerned() {
                continue;
            }
            for path in link.captures_iter(file.text()).filter_map(|found| found.iter().skip(1).flatten().next()) {
                if let Some(new) = self.relinked(file, path.as_str()) {
                    self.change.edits.push((file.id, Edit::replace(Span::new(path.start(), path.end()), new)));
                }
            }
        }
    }

    fn relinked(&self, file: &File, link: &str) -> Option<String> {
        let decoded = percent_decode_str(link).decode_utf8().ok()?;
        // A link that starts with `/` starts at the top of the repository.
        let (lead, base) =
            if link.starts_with('/') { ("/", self.index.workspace.top_level()) } else { ("", file.dir()) };
        let old = &decoded[lead.len()..];
        let new = self.shift.respell(base, old, Spelling::Plain);
        let is_link_to_a_file = !old.contains("://") && !old.starts_with('/') && normalize(&base.join(old)).exists();
        let new = if link.contains(' ') { new } else { utf8_percent_encode(&new, ESCAPED).to_string() };
        let new = format!("{lead}{new}");
        (is_link_to_a_file && percent_decode_str(&new).decode_utf8_lossy() != decoded).then_some(new)
    }

    /// Scripts, CI files, comments and addresses that spell the folder's path, and that are left as they are.
    pub(super) fn list_mentions(&mut self) {
        let workspace = self.index.workspace;
        let from_top = workspace.relative(&self.shift.from);
        let mut edited: Vec<Place> = self
            .change
            .edits
            .iter()
            .map(|(file, edit)| workspace.in_host(Place { file: *file, span: edit.span }))
            .collect();
        edited.sort_unstable();
        let is_edited = |place: Place| {
            let earlier = &edited
                [..edited.partition_point(|edit| (edit.file, edit.span.start()) <= (place.file, place.span.end()))];
            earlier.iter().rev().take(2).any(|edit| edit.file == place.file && edit.span.end() >= place.span.start())
        };
        let (name, mut places) = (self.folder_name(), Vec::new());
        for file in workspace.files().iter().filter(|file| file.host.is_none()) {
            let (text, is_code) = (file.text(), file.kind.is_parsed());
            let mut spans = Vec::new();
            for start in memchr::memmem::find_iter(text.as_bytes(), &name) {
                let is_in_word = |c: char| continues_identifier(c) || c == '.';
                let (before, after) = (&text[..start], &text[start + name.len()..]);
                let lead = &before[before.trim_end_matches(|c| is_in_word(c) || c == '/').len()..];
                let path = format!("{lead}{name}");
                let is_whole_path =
                    path.strip_suffix(&from_top).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
                // One word is a folder only where it is written as one, or in a script.
                let is_written_as_path = path.contains('/')
                    || after.starts_with('/')
                    || !is_code && file.path.extension().is_none_or(|last| last != "md");
                let is_relative =
                    !is_code && lead.contains('/') && normalize(&file.dir().join(&path)) == self.shift.from;
                if (is_whole_path && is_written_as_path || is_relative) && !after.starts_with(continues_identifier) {
                    spans.push(Span::new(start, start + name.len()));
                }
            }
            // A script that moves along may climb out of the folder.
            let is_script = file.kind == FileKind::Prose && file.path.extension().is_none_or(|last| last != "md");
            if is_script && self.shift.moves(&file.path) && self.shift.from.parent() != self.shift.to.parent() {
                spans.extend(text.match_indices("../").map(|(start, dots)| Span::new(start, start + dots.len())));
                spans.sort_unstable();
            }
            spans.retain(|&span| !is_edited(Place { file: file.id, span }));
            spans.dedup_by_key(|span| layout::line_start(text, span.start()));
            places.extend(spans.into_iter().map(|span| Place { file: file.id, span }));
        }
        if let Some(&first) = places.first() {
            let note = Finding::new(
                &RULE,
                Severity::Note,
                first,
                format!("these may depend on where {from_top} is, and are left as they are"),
            );
            let related = places.into_iter().map(|place| ("".into(), place)).collect();
            self.change.remarks.push(Finding { related, ..note.help("check them, and update them by hand") });
        }
    }
}
