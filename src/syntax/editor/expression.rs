//! Puts one expression in the place of another.

use super::comments::Displaced;
use super::{Code, EditError, extent, json};
use crate::syntax::layout::{aligned, indentation, line_end};
use crate::syntax::literal::{self, continues_identifier};
use crate::syntax::parens::Slot;
use crate::syntax::{Edit, Kind, Node, Role, Span};

/// `is_followed` says that another edit may write a comma after the entry that `old` is the value of.
pub(super) fn replace(
    old: Node,
    new: &Code,
    is_followed: bool,
    displaced: &mut Displaced,
) -> Result<Vec<Edit>, EditError> {
    let (tree, text) = (old.tree(), old.tree().text());
    if tree.is_json() {
        return Ok(vec![json::replace(old, new)?]);
    }
    let ends_the_line = old.role() == Role::Value
        && old.parent().is_entry()
        && line_end(text, old.span().end()) == old.span().end()
        && old.span().end() < text.len()
        && !is_followed;
    let mut code = if ends_the_line { new.fitted_at_line_end() } else { new.fitted(Slot::of(old)) };
    if code.ends_with('\n') && text[old.span().end()..].starts_with(['\r', '\n']) {
        code.pop();
    }
    if old.ancestors().skip(1).any(|outer| outer.kind() == Kind::Quoted) {
        code = literal::escape(&code);
    }
    let style = old.tree().style();
    let mut edits = vec![spaced(old, style.apply(&aligned(&code), indentation(text, old.span().start())))];

    // The comments that the new code has no place for go above the line.
    let rescued = displaced.rescue(tree, old.span());
    let in_template = |node: &Node| node.ancestors().skip(1).any(|outer| outer.role() == Role::Part);
    let holders = old.ancestors().filter(|node| !rescued.is_empty() && node.is_entry() && !in_template(node));
    if let Some(start) = holders.filter_map(|entry| extent::clear_line_start(tree, entry.span().start())).next() {
        let line = |comment: &Span| [indentation(text, start), comment.of(text).trim_end(), style.newline].concat();
        edits.push(Edit::insert(start, rescued.iter().map(line).collect::<String>()));
    }
    Ok(edits)
}

/// Keeps `code` apart from the tokens beside it, with the spaces that `terraform fmt` wants there.
fn spaced(old: Node, mut code: String) -> Edit {
    let text = old.tree().text();
    let (before, after) = (&text[..old.span().start()], &text[old.span().end()..]);
    let (word_before, word_after) = (before.trim_end_matches(' '), after.trim_start_matches(' '));
    let (mut start, mut end) = (before.len(), old.span().end());
    let follows = |keyword| word_before.strip_suffix(keyword).is_some_and(|rest| !rest.ends_with(continues_identifier));
    let opens_interpolation = old.ancestors().any(|outer| outer.kind() == Kind::Interpolation)
        && (word_before.ends_with("${") || word_before.ends_with("${~"));

    if follows("in") || follows("if") {
        let is_tight = code.starts_with('(') || follows("if") && code.starts_with('[');
        start = word_before.len();
        code.insert_str(0, if is_tight { "" } else { " " });
    } else if opens_interpolation && (code.starts_with('{') || old.text().starts_with('{')) {
        start = word_before.len();
        code.insert_str(0, if code.starts_with('{') { " " } else { "" });
    } else if before.trim_end_matches('-').ends_with(continues_identifier) && code.starts_with(continues_identifier) {
        code.insert(0, ' ');
    }
    if (follows("in") || follows("if") || opens_interpolation || word_before.ends_with("=>"))
        && let Some(operand) = code.trim_start().strip_prefix('-').filter(|operand| !operand.starts_with(' '))
    {
        code.insert(code.len() - operand.len(), ' ');
    }

    let closes_interpolation = old
        .ancestors()
        .any(|outer| outer.kind() == Kind::Interpolation && outer.value().span().end() == old.span().end());
    if closes_interpolation && word_after.starts_with(['}', '~']) && (code.ends_with('}') || old.text().ends_with('}'))
    {
        end = text.len() - word_after.len();
        code.push_str(if code.ends_with('}') { " " } else { "" });
    } else if old.role() == Role::Base && word_after.starts_with('[') {
        end = text.len() - word_after.len();
        code.push_str(if code.ends_with('"') { " " } else { "" });
    } else if after.starts_with(continues_identifier) && code.ends_with(continues_identifier) {
        code.push(' ');
    }
    Edit::replace(Span::new(start, end), code)
}
