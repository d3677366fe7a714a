//! Tells a file that its authors kept formatted, by the rules of 0.11's `terraform fmt`.
//!
//! Those rules stopped at the quotes, and differ from today's in how they indent lists.

use super::parser::{Form, Item};
use crate::syntax::Span;
use crate::syntax::layout::line_start;

pub fn is_formatted(text: &str, items: &[Item]) -> bool {
    are_formatted(text, items, 0)
}

fn are_formatted(text: &str, items: &[Item], depth: usize) -> bool {
    let is_one_line = |item: &Item| !item.span().of(text).contains('\n');
    let column = |equals: Span| text[line_start(text, equals.start())..equals.start()].chars().count();
    let are_aligned = |pair: &[Item]| {
        let are_neighbours = pair[0].span().until(pair[1].key).of(text).matches('\n').count() == 1;
        match pair[0].equals.zip(pair[1].equals) {
            Some((above, below)) if are_neighbours && pair.iter().all(is_one_line) => column(above) == column(below),
            _ => true,
        }
    };
    items.iter().all(|item| is_item_formatted(text, item, depth)) && items.windows(2).all(are_aligned)
}

fn is_item_formatted(text: &str, item: &Item, depth: usize) -> bool {
    let indent = &text[line_start(text, item.key.start())..item.key.start()];
    // The braces of neighbouring one-line blocks were lined up.
    let is_spaced = match item.equals {
        Some(equals) => item.key.end() < equals.start() && equals.until(item.value.span).of(text) == " ",
        None => text[..item.value.span.start()].ends_with(' '),
    };
    indent.len() == 2 * depth
        && indent.bytes().all(|byte| byte == b' ')
        && is_spaced
        && match &item.value.form {
            Form::Map(entries) => are_formatted(text, entries, depth + 1),
            _ => true,
        }
}
