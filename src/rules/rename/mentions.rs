//! What a rename cannot edit, and so lists: scripts, documents, and callers of a published version.

use super::change::Change;
use super::{RULE, Rename};
use crate::analysis::SymbolKind;
use crate::rules::{Finding, Severity};
use crate::syntax::literal::continues_identifier;
use crate::syntax::{Place, Span, layout};
use crate::workspace::{File, FileKind, Source, Workspace, relative_to};

pub fn list(change: &mut Change, rename: &Rename) {
    let workspace = change.index.workspace;
    let is_edited =
        |place: &Place| change.edits.iter().any(|(file, edit)| *file == place.file && edit.span.contains(place.span));
    let mut mentions: Vec<Place> = workspace
        .files_of(FileKind::Prose)
        .flat_map(|file| in_prose(workspace, file, rename))
        .filter(|place| !is_edited(place))
        .collect();
    mentions
        .dedup_by_key(|place| (place.file, layout::line_start(workspace.file(place.file).text(), place.span.start())));
    let mut note = |places: Vec<Place>, message: String, help: &'static str| {
        let finding = places.first().map(|&first| Finding::new(&RULE, Severity::Note, first, message).help(help));
        change.remarks.extend(finding.map(|finding| Finding {
            related: places.into_iter().map(|place| ("".into(), place)).collect(),
            ..finding
        }));
    };
    note(
        mentions,
        format!("`{}` is also mentioned outside the configuration", rename.from),
        "update those that mean this one",
    );
    if matches!(rename.kind, SymbolKind::Output | SymbolKind::Variable) {
        let message = "these callers get a published version of the module, and are left as they are".to_owned();
        note(
            pinned_callers(workspace, rename),
            message,
            "record the rename with `--save`; `tfmigrate bump` then moves them to the next release",
        );
    }
}

fn in_prose(workspace: &Workspace, file: &File, rename: &Rename) -> Vec<Place> {
    let (text, dir) = (file.text(), &workspace.module(rename.module).dir);
    let name = if matches!(rename.kind, SymbolKind::Output | SymbolKind::Variable) {
        rename.from.clone()
    } else {
        rename.old().to_string()
    };
    let is_markdown = file.path.extension().is_some_and(|extension| extension == "md");
    let mut is_about_module = None;
    let mut is_mention = |start: usize| {
        let (before, after) = (&text[layout::line_start(text, start)..start], &text[start + name.len()..]);
        let is_whole = !after.starts_with(continues_identifier)
            && (!before.ends_with(continues_identifier) || before.ends_with("TF_VAR_"));
        let is_code = before.ends_with(['`', '.']) || after.trim_start_matches(' ').starts_with('=');
        is_whole
            && match rename.kind {
                SymbolKind::Variable
                    if before.ends_with("TF_VAR_") || before.contains("-var") && after.starts_with('=') =>
                {
                    true
                }
                SymbolKind::Output if before.contains(" output ") || before.ends_with("outputs.") => true,
                SymbolKind::Variable | SymbolKind::Output => {
                    is_markdown
                        && is_code
                        && *is_about_module.get_or_insert_with(|| {
                            file.dir() == dir
                                || dir
                                    .file_name()
                                    .is_some_and(|folder| file.mentions(&format!("/{}\"", folder.display())))
                        })
                }
                _ => file.path.starts_with(dir) || !is_markdown,
            }
    };
    let starts = memchr::memmem::find_iter(text.as_bytes(), &name).filter(|&start| is_mention(start));
    starts.map(|start| Place { file: file.id, span: Span::new(start, start + name.len()) }).collect()
}

fn pinned_callers(workspace: &Workspace, rename: &Rename) -> Vec<Place> {
    let folder = relative_to(workspace.top_level(), &workspace.module(rename.module).dir);
    let repository = if folder == "." { workspace.repository_name() } else { String::new() };
    // A registry address has only the last part of `terraform-PROVIDER-NAME`.
    let (subfolder, needle) =
        if folder == "." { ("", repository.rsplit('-').next().unwrap_or_default()) } else { (&*folder, &*folder) };
    let files = workspace
        .files()
        .iter()
        .filter(|file| matches!(file.kind, FileKind::Config | FileKind::Settings) && file.mentions(needle));
    let blocks = files
        .filter_map(|file| file.tree().ok())
        .flat_map(|tree| tree.root().entries())
        .filter(|block| matches!(block.name(), "module" | "terraform"));
    let is_this_module =
        |source: Source| source.subfolder == subfolder && (!subfolder.is_empty() || source.name() == repository);
    blocks
        .filter_map(|block| block.value_of("source"))
        .filter(|source| Source::parse(source.name()).is_some_and(is_this_module))
        .map(|source| source.place())
        .collect()
}
