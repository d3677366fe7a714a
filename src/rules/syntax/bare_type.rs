use super::{Check, type_constraints};
use crate::rules::{Proposal, Rule};
use crate::syntax::{Edit, Kind};

pub static CHECK: Check = Check {
    rule: Rule {
        name: "bare-type",
        summary: "Write `list` and `map` as `list(any)` and `map(any)`",
        explanation: "The bare keywords are short for these types. A narrower type could convert or refuse a \
            caller's value, so that is left to `loose-type`.",
        before: "variable \"tags\" {\n  type = map\n}\n",
        after: "variable \"tags\" {\n  type = map(any)\n}\n",
        ..Rule::SYNTAX
    },
    run: |_, root, out| {
        for bare in
            type_constraints(root.node).filter(|ty| ty.kind() == Kind::Name && matches!(ty.text(), "list" | "map"))
        {
            let message = format!("this type has no element type; write `{}(any)`", bare.text());
            out.push(Proposal::local(&CHECK.rule, bare.place(), message, [Edit::insert(bare.span().end(), "(any)")]));
        }
    },
};
