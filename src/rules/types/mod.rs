//! Rules that add to what a variable declares.

mod demand;
mod guess;
mod inference;
mod loose_type;
mod missing_type;
mod placement;
mod sensitive;
mod verdict;
mod veto;
mod words;

pub(super) use placement::Convention;

use super::{Fix, Proposal, Rule};
use crate::analysis::{Index, SymbolKind, Values};
use crate::syntax::{Editor, Grammar, Node};
use crate::workspace::ModuleId;

pub static RULES: [&Rule; 3] = [&missing_type::RULE, &loose_type::RULE, &sensitive::RULE];

/// A variable that the rules may change.
struct Variable<'a> {
    module: ModuleId,
    name: &'a str,
    /// Its blocks, without overrides: two if the file has a `.tofu` twin.
    blocks: Vec<Node<'a>>,
}

/// The proposals of `rule` for the given modules of one family.
///
/// `offers_choice` asks for fixes in which the user can put another type.
pub fn propose(rule: &Rule, index: &Index, modules: &[ModuleId], offers_choice: bool) -> Vec<Proposal> {
    let values = Values::new(index);
    let variables = |wanted: fn(Option<Node>) -> bool, argument| {
        callers_first(index, modules).into_iter().flat_map(move |module| variables_of(index, module, argument, wanted))
    };
    match rule.name {
        name if name == missing_type::RULE.name => {
            missing_type::propose(&values, variables(|ty| ty.is_none(), "type"), offers_choice)
        }
        name if name == loose_type::RULE.name => variables(loose_type::is_loose, "type")
            .filter_map(|variable| loose_type::propose(&values, &variable))
            .collect(),
        _ => sensitive::propose(&values, modules, variables(|sensitive| sensitive.is_none(), "sensitive")),
    }
}

/// These rules only add and replace plain arguments in native blocks, which the editor never refuses.
fn fix_of(editor: Editor) -> Fix {
    Fix::from(editor.finish().unwrap_or_default()).splittable()
}

/// The variables of a module whose `argument` passes `wanted`.
fn variables_of<'a>(
    index: &Index<'a>,
    module: ModuleId,
    argument: &'static str,
    wanted: fn(Option<Node>) -> bool,
) -> impl Iterator<Item = Variable<'a>> {
    let (workspace, scope) = (index.workspace, index.scope(module));
    let is_override = move |block: &Node| workspace.is_override(module, block.file());
    scope.symbols(SymbolKind::Variable).filter(move |&symbol| wanted(scope.argument(symbol, argument))).filter_map(
        move |symbol| {
            let declarations = scope.declarations(symbol);
            let blocks: Vec<Node> =
                declarations.iter().copied().filter(|block| declarations.len() == 1 || !is_override(block)).collect();
            let is_ours = |block: &Node| {
                let file = workspace.file(block.file());
                // A shared file is seen to once, with all of its modules in mind.
                file.is_selected && file.grammar == Grammar::Hcl && file.modules[0] == module
            };
            (!blocks.is_empty() && blocks.iter().all(is_ours)).then_some(Variable { module, name: symbol.name, blocks })
        },
    )
}

/// Orders modules so that a type given to a caller's variable is known when its callees are read.
fn callers_first(index: &Index, modules: &[ModuleId]) -> Vec<ModuleId> {
    let position = |module| modules.binary_search(&module).ok();
    let mut waiting: Vec<usize> = modules
        .iter()
        .map(|&module| index.calls.to(module).iter().filter_map(|call| position(call.caller)).count())
        .collect();
    let mut order: Vec<usize> = (0..modules.len()).filter(|&at| waiting[at] == 0).collect();
    let mut next = 0;
    while let Some(&at) = order.get(next) {
        for callee in index.calls.made_by(modules[at]).iter().filter_map(|call| position(call.callee)) {
            waiting[callee] -= 1;
            order.extend((waiting[callee] == 0).then_some(callee));
        }
        next += 1;
    }
    // What is left is on a cycle.
    order.extend((0..modules.len()).filter(|&at| waiting[at] > 0));
    order.into_iter().map(|at| modules[at]).collect()
}
