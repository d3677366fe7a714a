use super::Check;
use crate::rules::{Proposal, Rule};
use crate::syntax::parens::Binding;
use crate::syntax::respell::{self, innermost};

pub static CHECK: Check = Check {
    rule: Rule {
        name: "unwrap",
        summary: "Write `\"${e}\"` as `e`",
        explanation: "A string that is one interpolation and nothing else gives that value unconverted, so the quotes \
            do nothing. They go at any depth, and parentheses are added where the value would otherwise change: \
            around an object key, an operand, or an expression of several lines. Heredocs, JSON files and strings \
            with any other text are left, as they convert the value to a string.",
        before: "locals {\n  name  = \"${var.name}\"\n  tags  = { \"${var.key}\" = \"on\" }\n  total = \"${var.a + var.b}\" * 2\n}\n",
        after: "locals {\n  name  = var.name\n  tags  = { (var.key) = \"on\" }\n  total = (var.a + var.b) * 2\n}\n",
        ..Rule::SYNTAX
    },
    run: |_, root, out| {
        for wrapper in root.node.descendants().filter(|node| node.wrapped().is_some()) {
            // The layers of `"${"${e}"}"` go together, with the outermost.
            if wrapper.parent().parent().wrapped() != Some(wrapper) {
                let edits = respell::unwrap(wrapper, Binding::of(innermost(wrapper)));
                out.push(Proposal::local(&CHECK.rule, wrapper.place(), "this string is only an interpolation", edits));
            }
        }
    },
};
