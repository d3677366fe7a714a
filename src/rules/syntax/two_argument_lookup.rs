use super::{Check, is_attempted};
use crate::analysis::Target;
use crate::rules::{Proposal, Rule};
use crate::syntax::{Edit, Kind, Node, respell};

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
    let base = respell::innermost(map);
    // `var["k"]` is a reference, where `lookup(var, "k")` was an error.
    let is_a_namespace =
        base.kind() == Kind::Name && !matches!(Target::of(base), Target::Loop(_) | Target::Iterator(_));
    if is_a_namespace || is_attempted(call) {
        return None;
    }
    respell::call_as_index(call, map, key)
}
