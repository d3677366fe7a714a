//! Brackets that 0.11 looked through.

use crate::rules::legacy::draft::Draft;
use crate::syntax::{Node, Span};

/// Drops the brackets around the only element of `list`. False if it has another, or a comment beside it.
pub fn open<'a>(draft: &mut Draft<'_, 'a>, list: Node<'a>) -> bool {
    let mut elements = list.children();
    let (Some(only), None) = (elements.next(), elements.next()) else { return false };
    let outside =
        [Span::new(list.span().start(), only.span().start()), Span::new(only.span().end(), list.span().end())];
    if outside.iter().any(|&span| list.tree().has_comment_in(span)) {
        return false;
    }
    draft.strip(list.span(), only.span());
    true
}

/// Where a map was expected, 0.11 merged a list of maps.
pub fn merge<'a>(draft: &mut Draft<'_, 'a>, list: Node<'a>) {
    let is_empty = list.children().next().is_none();
    if open(draft, list) {
        return;
    }
    if draft.is_in_json() && !is_empty {
        return draft.error(list, "0.11 merged these maps into one", "write them as one object");
    }
    draft.replace(list.span().first_byte(), if is_empty { "{" } else { "merge(" });
    draft.replace(list.span().last_byte(), if is_empty { "}" } else { ")" });
}
