use super::{Check, is_in_type, unwrap};
use crate::rules::{Finding, Proposal, Rule, Severity};
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Edit, Kind, Node, Span};

pub static CHECK: Check = Check {
    rule: Rule {
        name: "collection-call",
        summary: "Replace the removed functions `list()` and `map()`",
        explanation: "In 0.12 to 0.14 these gave a list and a map, with their elements converted to one type. A bare \
            `[...]` or `{...}` is a tuple or an object, which compares differently, so `tolist` and `tomap` go around it.",
        before: "locals {\n  zones = list(\"a\", \"b\")\n  tags  = map(\"Name\", var.name, var.key, \"on\")\n}\n",
        after: "locals {\n  zones = tolist([\"a\", \"b\"])\n  tags  = tomap({ \"Name\" = var.name, (var.key) = \"on\" })\n}\n",
        ..Rule::SYNTAX
    },
    run: |_, root, out| {
        let calls = root.node.descendants().filter(|node| node.is_call() && matches!(node.name(), "list" | "map"));
        for call in calls.filter(|&call| !is_in_type(call)) {
            let message = format!("`{}()` was removed in Terraform 0.15", call.name());
            out.push(match edits(call, &format!("to{}(", call.name()), ")") {
                Some(edits) => Proposal::local(&CHECK.rule, call.place(), message, edits),
                None => Finding::new(&CHECK.rule, Severity::Error, call.place(), message)
                    .help("write the collection as a literal or a `for` expression")
                    .into(),
            });
        }
    },
};

/// Turns a call into a literal between `prefix` and `suffix`. Only the call's own tokens are edited.
pub fn edits(call: Node, prefix: &str, suffix: &str) -> Option<Vec<Edit>> {
    let (text, span) = (call.tree().text(), call.span());
    let arguments: Vec<Node> = call.arguments().collect();
    let name = Span::new(span.start(), span.start() + call.text().find('(')? + 1);
    if call.kind() == (Kind::Call { expands: true }) || call.tree().has_comment_in(name) {
        return None;
    }
    if call.name() == "list" {
        return Some(vec![
            Edit::replace(name, format!("{prefix}[")),
            Edit::replace(span.last_byte(), format!("]{suffix}")),
        ]);
    }
    if arguments.len() % 2 == 1 {
        return None;
    }

    let mut edits = Vec::new();
    // The text that ends the previous argument, and where that ends.
    let (mut pending, mut end) = (format!("{prefix}{{"), name.start());
    let space_before = |gap: Span, is_first: bool| match gap.of(text) {
        _ if call.tree().has_comment_in(gap) => gap.of(text).to_owned(),
        gap => {
            let line = gap.rfind('\n').map(|newline| newline - usize::from(gap[..newline].ends_with('\r')));
            [if is_first { "" } else { "," }, &line.map_or(" ".to_owned(), |start| gap[start..].replace(',', " "))]
                .concat()
        }
    };
    for (position, &argument) in arguments.iter().enumerate() {
        let (inner, is_key) = (unwrap::innermost(argument), position % 2 == 0);
        let gap = Span::new(end.max(name.end()), argument.span().start());
        if !is_key && call.tree().has_comment_in(gap) {
            return None;
        }
        let slot = if is_key { Slot::OBJECT_KEY } else { Slot::OBJECT_VALUE };
        // A line break may hide in a string that is unwrapped in the same round.
        let may_break = Binding::of(inner) < Binding::Splat && inner.text().contains('\n');
        let (open, close) =
            if may_break || slot.needs_parens(Binding::of(inner), inner.text()) { ("(", ")") } else { ("", "") };
        let separator = if is_key { space_before(gap, position == 0) } else { " = ".to_owned() };
        edits.push(Edit::replace(Span::new(end, gap.end()), [&pending, &separator, open].concat()));
        let ends_in_heredoc = inner.kind() == Kind::Heredoc;
        (pending, end) = ([if ends_in_heredoc { "\n" } else { "" }, close].concat(), argument.span().end());
    }
    let gap = Span::new(end.max(name.end()), span.end() - 1);
    let space = if arguments.is_empty() && !call.tree().has_comment_in(gap) {
        String::new()
    } else {
        space_before(gap, !gap.of(text).contains(',') || !gap.of(text).contains('\n'))
    };
    edits.push(Edit::replace(Span::new(end, span.end()), format!("{pending}{space}}}{suffix}")));
    Some(edits)
}
