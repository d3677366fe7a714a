//! Turns `count = length(list)` into `for_each`, with a `moved` block for each instance.

mod keys;
mod lists;
mod moves;
mod references;

use keys::{Key, Keying};

use super::{check_loop_variables, check_readdressing, conclude, free_name, label_of};
use crate::analysis::{Index, Kinds, Site, Symbol, SymbolKind, Upstream, Values};
use crate::rules::rename::change::Change;
use crate::rules::snippet::Snippet;
use crate::rules::{Finding, Proposal, Rule, Severity, suggestion};
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Code, Entry, Kind, Node, Place, Position, Role};
use crate::workspace::ModuleId;

pub static RULE: Rule = Rule { name: "for-each", summary: "A `count` that becomes `for_each`", ..Rule::DEFAULT };

/// A list that is spelled with more than this gets a name, if it is needed again.
const MAX_REPEATED: usize = 40;

pub struct Request<'r> {
    pub module: ModuleId,
    pub address: &'r str,
    pub key: Option<&'r Snippet>,
    /// What the list is in every state, as the user says.
    pub list: Option<&'r Snippet>,
}

/// A block with `count = length(list)`, or `count = condition ? length(list) : 0`.
#[derive(Clone, Copy)]
struct Counted<'a> {
    module: ModuleId,
    symbol: Symbol<'a>,
    block: Node<'a>,
    count: Node<'a>,
    list: Node<'a>,
    condition: Option<Condition<'a>>,
}

#[derive(Clone, Copy)]
struct Condition<'a> {
    test: Node<'a>,
    /// The count is `test ? 0 : length(list)`.
    is_negated: bool,
}

impl Condition<'_> {
    /// Whether there are instances.
    fn code(self) -> Code {
        let test = Code::of(self.test);
        match self.is_negated {
            true => Code::name(&format!("!{}", test.fitted(Slot::at_least(Binding::Unary)))),
            false => test,
        }
    }
}

pub fn propose(values: &Values, request: &Request) -> Proposal {
    let counted = match Counted::find(values.index, request) {
        Ok(counted) => counted,
        Err(finding) => return (*finding).into(),
    };
    let mut change = Change::new(values);
    check_readdressing(&mut change, counted.module, &[counted.symbol]);
    check_loop_variables(&mut change, counted.module, &[counted.symbol], &["each", "var", "local"]);
    counted.refuse_secrets(&mut change);
    let is_from_variables = !change.is_refused() && convert(&mut change, counted, request).unwrap_or_default();
    let subject = format!("turn the `count` of `{}` into `for_each`", counted.symbol);
    let mut proposal = conclude(change, &RULE, label_of(counted.block), subject, Vec::new());
    if is_from_variables && !proposal.fix.is_empty() {
        proposal.finding = proposal.finding.caveat("for the lists that this repository gives it");
    }
    proposal
}

/// Returns whether the list depends on a variable, or `None` once it has refused.
fn convert<'a>(change: &mut Change<'_, '_, 'a>, counted: Counted<'a>, request: &Request) -> Option<bool> {
    let index = change.index;
    let key = match request.key.map(|key| Key::read(key.node(), counted.list)).transpose() {
        Ok(key) => key,
        Err(reason) => {
            change.refuse(reason, counted.list.place(), "write it from the element, as in `--key each.value.name`");
            return None;
        }
    };
    let cases = lists::cases(change, counted, key.as_ref(), request.list)?;
    let groups = moves::group(change, counted, &cases)?;

    let value = change.values.of(Site::new(counted.module, counted.list));
    let list = match () {
        () if value.is(Kinds::MAPPING) || cases.iter().any(|case| case.is_map) => {
            Code::call("keys", [Code::of(counted.list)])
        }
        () if value.may_be(Kinds::SET) => Code::call("tolist", [Code::of(counted.list)]),
        () => Code::of(counted.list),
    };
    let is_of_strings = key.is_none() && cases.iter().all(|case| case.is_of_strings);
    let mut keying = Keying::new(index, counted, list, key, is_of_strings);
    let fixed_keys = groups.first().filter(|_| groups.iter().all(|group| group.keys == groups[0].keys));
    let fixed_keys = fixed_keys.map_or(&[][..], |group| group.keys);

    let mut rewritten = references::rewrite(index, counted, &keying, fixed_keys);
    let text = keying.list.text();
    if (text.len() > MAX_REPEATED || text.contains(['\n', '"'])) && rewritten.repeats_list {
        let is_taken = |name: &str| index.scope(counted.module).declares(Symbol::new(SymbolKind::Local, name));
        let name = free_name(&format!("{}_items", counted.symbol.name.replace('-', "_")), is_taken);
        let list = std::mem::replace(&mut keying.list, Code::name(&format!("local.{name}")));
        let locals = Entry::block("locals", &[], [Entry::argument(&name, list)]);
        change.editor.insert(counted.block.parent(), Position::Before(counted.block), locals);
        rewritten = references::rewrite(index, counted, &keying, fixed_keys);
    }
    for (reason, place, help) in rewritten.obstacles {
        change.refuse(reason, place, help);
    }
    change.edits.extend(rewritten.edits);
    change.editor.rename(counted.count, "for_each");
    match Code::parse(&keying.for_each()) {
        Ok(value) => change.editor.replace(counted.count.value(), value),
        Err(_) => {
            change.refuse("this cannot be written as `for_each`", counted.count.place(), "put the list in a local")
        }
    }
    moves::write(change, counted, &groups);
    Some(cases.iter().any(|case| case.is_from_variables))
}

impl<'a> Counted<'a> {
    fn find(index: &Index<'a>, request: &Request) -> Result<Self, Box<Finding>> {
        let (module, address) = (request.module, request.address);
        let kinds = [SymbolKind::Resource, SymbolKind::Data, SymbolKind::Module];
        let symbols: Vec<Symbol> = kinds.into_iter().flat_map(|kind| index.scope(module).symbols(kind)).collect();
        let Some(&symbol) = symbols.iter().find(|symbol| symbol.to_string() == address) else {
            let names: Vec<String> = symbols.iter().map(Symbol::to_string).collect();
            let start = Place::start_of(index.workspace.module(module).members[0].file);
            let message = format!("{} has no `{address}`", index.workspace.describe(module));
            let help = suggestion(address, names.iter().map(String::as_str));
            return Err(Finding::new(&RULE, Severity::Error, start, message).help(help).into());
        };
        let block = index.declarations(module, symbol)[0];
        if block.entry("for_each").is_some() {
            let message = format!("`{symbol}` has `for_each` already");
            return Err(Finding::new(&RULE, Severity::Note, label_of(block), message).into());
        }
        let count = block.entry("count");
        match count.and_then(|count| Some((count, Self::parts(count.value().peel())?))) {
            Some((count, (list, condition))) => Ok(Self { module, symbol, block, count, list, condition }),
            None => {
                let place = count.map_or(label_of(block), Node::place);
                let finding = Finding::new(
                    &RULE,
                    Severity::Error,
                    place,
                    format!("`{symbol}` does not take its `count` from the length of a list"),
                );
                Err(finding.help("write its count as `length(LIST)`, or as `CONDITION ? length(LIST) : 0`").into())
            }
        }
    }

    /// The list and the condition.
    fn parts(count: Node<'a>) -> Option<(Node<'a>, Option<Condition<'a>>)> {
        let measured = |node: Node<'a>| node.arguments().next().filter(|_| node.calls("length")).map(Node::peel);
        if count.kind() != Kind::Conditional {
            return Some((measured(count)?, None));
        }
        let mut branches = count.all(Role::Branch).map(Node::peel);
        let (first, second) = (branches.next()?, branches.next()?);
        let is_negated = first.name() == "0";
        let (some, none) = if is_negated { (second, first) } else { (first, second) };
        let condition = Condition { test: count.find(Role::Condition)?, is_negated };
        (none.name() == "0").then_some((measured(some)?, Some(condition)))
    }

    /// `count` takes a sensitive value, but `for_each` does not.
    fn refuse_secrets(self, change: &mut Change<'_, '_, 'a>) {
        let index = change.index;
        for (module, reference, _) in Upstream::of(index, [Site::new(self.module, self.count.value())]).references() {
            let mark = index.scope(module).argument(reference.symbol, "sensitive");
            if let Some(mark) =
                mark.filter(|mark| reference.symbol.kind == SymbolKind::Variable && mark.boolean() == Some(true))
            {
                let reason = format!("`{}` is sensitive, which `for_each` does not allow", reference.symbol);
                change.refuse(reason, mark.place(), "count by a list that holds no secret");
            }
        }
    }
}
