use super::Check;
use crate::analysis::{Index, Site, SymbolKind, Target, repetition};
use crate::rules::{Proposal, Rule};
use crate::syntax::{Edit, Kind, Node, Role};

pub static CHECK: Check = Check {
    rule: Rule {
        name: "legacy-index",
        summary: "Write `.0` as `[0]` and `.*` as `[*]`",
        explanation: "An index after `.*` picks from the whole result, but after `[*]` from each element. So \
            `a.b.*.id[0]` becomes `a.b[0].id` where `a.b` has a `count`, and is left as it is elsewhere.",
        before: "locals {\n  first = aws_instance.web.0.id\n  all   = aws_instance.web.*.id\n}\n",
        after: "locals {\n  first = aws_instance.web[0].id\n  all   = aws_instance.web[*].id\n}\n",
        ..Rule::SYNTAX
    },
    run: |values, root, out| {
        let mut last = None;
        for step in root.node.descendants().filter(|node| matches!(node.kind(), Kind::LegacyIndex | Kind::LegacySplat))
        {
            let traversal = step.parent();
            if last.replace(traversal) != Some(traversal) {
                let edits = edits(values.index, root.at(traversal));
                out.extend((!edits.is_empty()).then(|| {
                    Proposal::local(&CHECK.rule, step.place(), "this index or splat uses the old syntax", edits)
                }));
            }
        }
    },
};

pub fn edits<'a>(index: &Index<'a>, traversal: Site<'a>) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut steps = traversal.node.all(Role::Step);
    while let Some(step) = steps.next() {
        let bracket = steps.clone().find(|later| !matches!(later.kind(), Kind::Field | Kind::LegacyIndex));
        match (step.kind(), bracket) {
            _ if step.tree().has_comment_in(step.span()) => return Vec::new(),
            (Kind::LegacyIndex, _) => {
                let digits = step.text()[1..].trim_start().trim_start_matches('0');
                edits.push(Edit::replace(step.span(), format!("[{}]", if digits.is_empty() { "0" } else { digits })));
            }
            (Kind::LegacySplat, None) => edits.push(Edit::replace(step.span(), "[*]")),
            (Kind::LegacySplat, Some(bracket)) => {
                let between: Vec<Node> = steps.by_ref().take_while(|&later| later != bracket).collect();
                let moved = step.span().through(between.last().unwrap_or(&step).span());
                if bracket.kind() == Kind::Index
                    && spreads_instances(index, traversal.at(step))
                    && !step.tree().has_comment_in(moved)
                {
                    let spelled = |part: &Node| {
                        if part.kind() == Kind::Field {
                            format!(".{}", part.text())
                        } else {
                            format!("[{}]", &part.text()[1..])
                        }
                    };
                    edits.push(Edit::delete(moved));
                    edits.push(Edit::replace(
                        bracket.span().last_byte(),
                        format!("]{}", between.iter().map(spelled).collect::<String>()),
                    ));
                }
            }
            _ => {}
        }
    }
    edits
}

/// Whether a splat comes right after a resource with `count`, in every module that has this file.
fn spreads_instances<'a>(index: &Index<'a>, splat: Site<'a>) -> bool {
    let base = splat.node.parent().find(Role::Base).filter(|base| base.kind() == Kind::Name);
    let Some(reference) = base.and_then(|base| Target::of(base).reference()) else {
        return false;
    };
    let is_counted =
        |&module| repetition(index.declarations(module, reference.symbol)).is_some_and(|entry| entry.name() == "count");
    matches!(reference.symbol.kind, SymbolKind::Resource | SymbolKind::Data)
        && reference.step.later_siblings().next() == Some(splat.node)
        && index.sharers(splat.node).iter().all(is_counted)
}
