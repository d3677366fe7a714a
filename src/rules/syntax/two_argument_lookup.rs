use super::{Check, is_attempted, unwrap};
use crate::analysis::Target;
use crate::rules::{Proposal, Rule};
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Edit, Kind, Node, Span};

pub static CHECK: Check = Check {
    rule: Rule {
        name: "two-argument-lookup",
        summary: "Write `lookup(map, key)` as `map[key]`",
        explanation: "`lookup` with no default is deprecated. It is left inside `try` and `can`, where it matters that \
            `lookup` fails on a list and an index does not.",
        before: "locals {\n  image = lookup(var.images, var.region)\n}\n",
        after: "locals {\n  image = var.images[var.region]\n}\n",
        ..Rule::SYNTAX
    },
    run: |_, root, out| {
        for call in root.node.descendants().filter(|node| node.calls("lookup")) {
            out.extend(
                edits(call)
                    .map(|edits| Proposal::local(&CHECK.rule, call.place(), "this `lookup` has no default", edits)),
            );
        }
    },
};

pub fn edits(call: Node) -> Option<[Edit; 3]> {
    let mut arguments = call.arguments();
    let (Some(map), Some(key), None) = (arguments.next(), arguments.next(), arguments.next()) else { return None };
    let gaps = [
        Span::new(call.span().start(), map.span().start()),
        map.span().until(key.span()),
        Span::new(key.span().end(), call.span().end()),
    ];
    let ends_in_heredoc = |argument: Node| argument.descendants().any(|node| node.text().starts_with("<<"));
    if is_attempted(call)
        || gaps.iter().any(|&gap| call.tree().has_comment_in(gap))
        || ends_in_heredoc(map)
        || ends_in_heredoc(key)
    {
        return None;
    }
    let base = unwrap::innermost(map);
    // `var["k"]` is a reference, where `lookup(var, "k")` was an error.
    if base.kind() == Kind::Name && !matches!(Target::of(base), Target::Loop(_) | Target::Iterator(_)) {
        return None;
    }
    let (open, close) = if Slot::BASE.needs_parens(Binding::of(base), base.text()) { ("(", ")[") } else { ("", "[") };
    Some([Edit::replace(gaps[0], open), Edit::replace(gaps[1], close), Edit::replace(gaps[2], "]")])
}
