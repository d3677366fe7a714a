//! Writes a call as the brackets that it stands for.

use super::innermost;
use super::wrapper::ends_in_keyword;
use crate::syntax::layout::newline;
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Edit, Kind, Node, Span};

/// `f(a, b)` becomes `[a, b]`, between `prefix` and `suffix`. `None` if it has `...`.
pub fn call_as_tuple(call: Node, prefix: &str, suffix: &str) -> Option<Vec<Edit>> {
    let opening = Edit::replace(opening_of(call)?, format!("{prefix}["));
    Some(vec![opening, Edit::replace(call.span().last_byte(), format!("]{suffix}"))])
}

/// `f(k, v)` becomes `{ k = v }`, between `prefix` and `suffix`, on the lines that it was on. `None` if it
/// has `...`, a key with no value, or a comment between the two.
pub fn call_as_object(call: Node, prefix: &str, suffix: &str) -> Option<Vec<Edit>> {
    let (tree, opening) = (call.tree(), opening_of(call)?);
    let arguments: Vec<Node> = call.arguments().collect();
    if arguments.len() % 2 == 1 {
        return None;
    }

    let mut edits = Vec::new();
    // The text that ends the previous argument, and where that ends.
    let (mut pending, mut end) = (format!("{prefix}{{"), opening.start());
    for (position, &argument) in arguments.iter().enumerate() {
        let (inner, is_key) = (innermost(argument), position % 2 == 0);
        let gap = Span::new(end.max(opening.end()), argument.span().start());
        if !is_key && tree.has_comment_in(gap) {
            return None;
        }
        let slot = if is_key { Slot::OBJECT_KEY } else { Slot::OBJECT_VALUE };
        // A line break may hide in a string that is unwrapped in the same round.
        let may_break = Binding::of(inner) < Binding::Splat && inner.text().contains('\n');
        let needs_parens = may_break || slot.needs_parens(Binding::of(inner), inner.text());
        let (open, close) = if needs_parens { ("(", ")") } else { ("", "") };
        let separator = if is_key { between_items(call, gap, position > 0) } else { " = ".to_owned() };
        edits.push(Edit::replace(Span::new(end, gap.end()), [&pending, &separator, open].concat()));
        let line_break = if inner.kind() == Kind::Heredoc { newline(tree.text()) } else { "" };
        (pending, end) = ([line_break, close].concat(), argument.span().end());
    }
    let gap = Span::new(end.max(opening.end()), call.span().end() - 1);
    let has_trailing_comma = gap.of(tree.text()).contains(',') && gap.of(tree.text()).contains('\n');
    let is_empty = arguments.is_empty() && !tree.has_comment_in(gap);
    let space = if is_empty { String::new() } else { between_items(call, gap, has_trailing_comma) };
    edits.push(Edit::replace(Span::new(end, call.span().end()), format!("{pending}{space}}}{suffix}")));
    Some(edits)
}

/// `f(a, b)` becomes `a[b]`. `None` if a comment or a heredoc is in the way.
pub fn call_as_index(call: Node, collection: Node, key: Node) -> Option<[Edit; 3]> {
    let gaps = [
        Span::new(call.span().start(), collection.span().start()),
        collection.span().until(key.span()),
        Span::new(key.span().end(), call.span().end()),
    ];
    let has_heredoc = call.descendants().any(|node| node.kind() == Kind::Heredoc);
    if has_heredoc || gaps.iter().any(|&gap| call.tree().has_comment_in(gap)) {
        return None;
    }
    let base = innermost(collection);
    let (open, close) = if Slot::BASE.needs_parens(Binding::of(base), base.text()) { ("(", ")[") } else { ("", "[") };
    // `terraform fmt` keeps an object's brace apart from that of `${`.
    let follows_brace = call.tree().text()[..call.span().start()].ends_with("${");
    let is_unwrapped =
        call.ancestors().any(|outer| outer.wrapped().is_some_and(|own| own.span().start() == call.span().start()));
    let open =
        if open.is_empty() && follows_brace && !is_unwrapped && base.text().starts_with('{') { " " } else { open };
    let before = call.tree().text()[..call.span().start()].trim_end_matches(' ');
    let joins_keyword = ends_in_keyword(before) && (open == "(" || base.text().starts_with('('));
    let start = if joins_keyword { Span::new(before.len(), gaps[0].end()) } else { gaps[0] };
    Some([Edit::replace(start, open), Edit::replace(gaps[1], close), Edit::replace(gaps[2], "]")])
}

/// The name and the parenthesis of a call whose arguments are all written out.
fn opening_of(call: Node) -> Option<Span> {
    let opening = Span::new(call.span().start(), call.span().start() + call.text().find('(')? + 1);
    (call.kind() == Kind::Call { expands: false } && !call.tree().has_comment_in(opening)).then_some(opening)
}

/// What takes the place of a gap between arguments: its last line break if it has one, or else a space.
fn between_items(call: Node, gap: Span, has_comma: bool) -> String {
    let (text, old) = (call.tree().text(), gap.of(call.tree().text()));
    if call.tree().has_comment_in(gap) {
        return old.to_owned();
    }
    let comma = if has_comma { "," } else { "" };
    match old.rsplit_once('\n') {
        Some((_, indent)) => format!("{comma}{}{}", newline(text), indent.replace(',', " ")),
        None => format!("{comma} "),
    }
}
