use super::{Check, is_in_type};
use crate::rules::{Finding, Proposal, Rule, Severity};
use crate::syntax::{Edit, Node, respell};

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

/// Turns a call of `list` or `map` into a literal between `prefix` and `suffix`.
pub fn edits(call: Node, prefix: &str, suffix: &str) -> Option<Vec<Edit>> {
    match call.name() {
        "list" => respell::call_as_tuple(call, prefix, suffix),
        _ => respell::call_as_object(call, prefix, suffix),
    }
}
