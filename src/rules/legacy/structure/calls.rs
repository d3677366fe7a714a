//! The `source` of a module in this tree.

use crate::rules::legacy::draft::Draft;
use crate::syntax::Node;

/// `is_bare` says that the source names a folder without `./`.
pub fn local_source<'a>(draft: &mut Draft<'_, 'a>, call: Node<'a>, is_bare: impl FnOnce(&str) -> bool) {
    let Some(source) = call.value_of("source") else { return };
    if matches!(source.name(), "." | "..") {
        draft.proves_legacy();
        draft.insert(source.name_span().end(), "/");
    } else if !source.name().starts_with(['.', '/']) && is_bare(source.name()) {
        draft.proves_legacy();
        draft.insert(source.name_span().start(), "./");
    }
    // 0.11 ignored the version of a local module.
    if let Some(version) = call.entry("version") {
        draft.proves_legacy();
        draft.editor.remove(version);
    }
}
