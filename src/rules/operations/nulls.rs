//! To a provider, null means unset. So a value that may be null must stay unset, whatever is made of it.

use super::formula::code;
use super::members::Member;
use super::pass::Pass;
use crate::analysis::{SymbolKind, Target};
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Kind, Node, Role};

impl<'d> Pass<'d, '_, '_> {
    /// `new`, which is made from the value of `members`, or `otherwise` where that is null.
    pub fn unless_null(&self, new: Code, members: &[Member<'d>], otherwise: &str) -> Code {
        let old = members.last().and_then(|member| member.value()).map(Node::peel);
        let is_guarded = self.bench.instance().is_call() || self.operation.when.is_some();
        match old.filter(|&old| !is_guarded && self.may_be_null(old)) {
            Some(old) if old.kind() == Kind::Null => code(otherwise),
            Some(old) => code(&format!("{} ? {otherwise} : {}", null_test(old).text(), new.fitted(Slot::CONDITION))),
            None => new,
        }
    }

    /// Whether the code gives a reason to think so.
    pub fn may_be_null(&self, value: Node) -> bool {
        let index = self.bench.index;
        match value.find(Role::Base).filter(|base| base.kind() == Kind::Name).map(Target::of) {
            Some(Target::Symbol(read)) if read.symbol.kind.has_type() || read.symbol.kind == SymbolKind::Module => {
                false
            }
            Some(Target::Symbol(read)) => {
                let modules = index.sharers(self.bench.instance().block).iter();
                let mut declarations = modules.flat_map(|&module| index.declarations(module, read.symbol));
                let is_whole_variable = read.symbol.kind == SymbolKind::Variable && value.children().count() == 2;
                self.holds_for_some_value(&null_test(value))
                    || !is_whole_variable && declarations.any(|it| has_null(*it) || it.text().contains("optional("))
            }
            Some(Target::Builtin) => false,
            // An element of `for_each` may have any value under a key.
            Some(_) => value.children().count() > 2,
            None => matches!(value.kind(), Kind::Null | Kind::Call { .. } | Kind::Conditional) && has_null(value),
        }
    }
}

fn has_null(code: Node) -> bool {
    code.descendants().any(|part| part.kind() == Kind::Null && !matches!(part.role(), Role::Left | Role::Right))
}

fn null_test(value: Node) -> Code {
    code(&format!("{} == null", Code::of(value).fitted(Slot::BASE)))
}

/// If `test` asks whether `value` is null, and that is `a ? null : b` with no other null: `a` and `b`.
pub fn null_case(value: Node, test: &Code) -> Option<(Code, Code)> {
    let [first, second] = value.all(Role::Branch).map(Node::peel).collect::<Vec<_>>()[..] else { return None };
    let is_plain = first.kind() == Kind::Null && second.kind() == Kind::Conditional && !has_null(second);
    (is_plain && *test == null_test(value)).then_some((Code::of(value.find(Role::Condition)?), Code::of(second)))
}
