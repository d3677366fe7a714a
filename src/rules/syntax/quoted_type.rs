use super::{Check, type_constraints};
use crate::analysis::{Kinds, Value, Values};
use crate::rules::{Proposal, Rule};
use crate::syntax::{Edit, Kind, Node};

pub static CHECK: Check = Check {
    rule: Rule {
        name: "quoted-type",
        summary: "Write type names without quotes",
        explanation: "Current Terraform rejects `type = \"string\"`. Where 0.12 to 0.14 accepted them, `\"list\"` and \
            `\"map\"` meant `list(any)` and `map(any)`. They become `list(string)` and `map(string)` only if every \
            value in the tree holds strings alone, since anything else would be converted or refused.",
        before: "variable \"zones\" {\n  type    = \"list\"\n  default = [\"a\", \"b\"]\n}\n",
        after: "variable \"zones\" {\n  type    = list(string)\n  default = [\"a\", \"b\"]\n}\n",
        ..Rule::SYNTAX
    },
    run: |values, root, out| {
        for quoted in type_constraints(root.node).filter(|ty| ty.kind() == Kind::String) {
            let bare = match quoted.name() {
                name @ ("string" | "number" | "bool" | "any") => name.to_owned(),
                name @ ("list" | "map") if holds_only_strings(values, quoted.top_level()) => format!("{name}(string)"),
                name @ ("list" | "map") => format!("{name}(any)"),
                _ => continue,
            };
            let message = format!("this type name is quoted; write `{bare}`");
            out.push(Proposal::local(&CHECK.rule, quoted.place(), message, [Edit::replace(quoted.span(), bare)]));
        }
    },
};

fn holds_only_strings<'a>(values: &Values<'_, 'a>, variable: Node<'a>) -> bool {
    let name = variable.label_name(0);
    let given = |&module| values.given(module, name, values.index.sources(module, name).iter().copied());
    values.index.sharers(variable).iter().map(given).collect::<Value>().element().is(Kinds::STRING)
}
