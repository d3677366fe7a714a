//! The value model of Terraform 0.11.
//!
//! Variables, locals, arguments and outputs held only strings, lists and maps. Numbers and booleans
//! existed while one interpolation was evaluated, and their type there follows from syntax alone.

use super::{Kinds, Traits, Value, Values};
use crate::analysis::Site;
use crate::analysis::functions::{Returns, signature};
use crate::syntax::{Kind, Node, Operator, Role};

/// The type of an expression inside an interpolation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OldType {
    /// A string, list or map.
    Stored,
    Int,
    Float,
    Bool,
}

impl OldType {
    pub fn of(node: Node) -> Self {
        match node.kind() {
            Kind::Bool | Kind::Number if !node.ancestors().any(|outer| outer.kind() == Kind::Interpolation) => {
                Self::Stored
            }
            Kind::Number if node.text().contains('.') => Self::Float,
            Kind::Number => Self::Int,
            Kind::Paren => Self::of(node.value()),
            Kind::Negate
            | Kind::Binary(Operator::Plus | Operator::Minus | Operator::Mul | Operator::Div | Operator::Mod) => {
                Self::of_operands(node)
            }
            Kind::Bool | Kind::Not | Kind::Binary(_) => Self::Bool,
            // A string branch is converted to the other one's type; else the first branch decides.
            Kind::Conditional => {
                node.all(Role::Branch).map(Self::of).find(|&ty| ty != Self::Stored).unwrap_or(Self::Stored)
            }
            Kind::Call { .. } => match signature(node.name()).returns {
                Returns::Whole => Self::Int,
                Returns::Fraction => Self::Float,
                Returns::Truth => Self::Bool,
                _ => Self::Stored,
            },
            Kind::Traversal if node.text() == "count.index" => Self::Int,
            _ => Self::Stored,
        }
    }

    /// The type that arithmetic and `<` convert their operands to.
    pub fn of_operands(operation: Node) -> Self {
        if operation.children().any(|operand| Self::of(operand) == Self::Float) { Self::Float } else { Self::Int }
    }
}

/// Whether `node` is in a default or a var file. Those were not evaluated, so their lists stayed nested.
pub fn is_plain_data(node: Node) -> bool {
    !matches!(node.top_level().name(), "locals" | "module" | "output" | "resource" | "data" | "provider")
        || node.top_level().kind() == Kind::Attribute
}

/// Whether a boolean literal was stored, and so became "1" or "0".
pub(super) fn is_stored(literal: Node) -> bool {
    let is_map_value = || literal.parent().calls("map") && literal.later_siblings().count().is_multiple_of(2);
    OldType::of(literal) == OldType::Stored || is_map_value()
}

/// Whether float arithmetic may give digits that depend on the precision.
pub(super) fn is_inexact(operation: Node) -> bool {
    let is_exact_divisor =
        |node: Node| node.text().parse::<f64>().is_ok_and(|divisor| (1024.0 / divisor).fract() == 0.0);
    OldType::of(operation) == OldType::Float
        && operation.descendants().any(|node| match node.kind() {
            // From a million up, 0.11 printed a float with an exponent.
            Kind::Number => {
                node.text().parse::<f64>().is_ok_and(|number| (number * 1024.0).fract() != 0.0 || number >= 1e6)
            }
            Kind::Binary(Operator::Div) => {
                OldType::of(node) == OldType::Float && !node.all(Role::Right).all(is_exact_divisor)
            }
            _ => false,
        })
}

impl Value<'_> {
    /// A `bool` today that was always "1" or "0" in 0.11.
    pub fn is_digit_bool(&self) -> bool {
        self.is(Kinds::BOOL) && self.has(Traits::DIGIT) && !self.has(Traits::WORD)
    }

    /// Sometimes such a boolean and sometimes not, so that no rewrite of a use can tell which.
    pub fn is_mixed_digit(&self) -> bool {
        self.has(Traits::DIGIT) && !self.is_digit_bool()
    }

    /// Whether its elements were in another order in 0.11.
    pub fn is_in_hash_order(&self) -> bool {
        self.may_be(Kinds::SET) || self.has(Traits::HASH_ORDER)
    }
}

impl<'a> Values<'_, 'a> {
    pub(super) fn legacy_conditional(&self, site: Site<'a>) -> Value<'a> {
        let branches: Vec<Value> = site.node.all(Role::Branch).map(|branch| self.of(site.at(branch))).collect();
        let joined: Value = branches.iter().cloned().collect();
        match OldType::of(site.node) {
            OldType::Bool => Value::bool(),
            OldType::Int if self.stores_a_flag(site) => Value::new(Kinds::BOOL, Traits::DIGIT),
            OldType::Int | OldType::Float => {
                let is_number = branches.iter().all(|branch| branch.is(Kinds::NUMBER) || branch.is_digit_bool());
                let kinds = if is_number { Kinds::NUMBER } else { Kinds::NUMBER | Kinds::STRING };
                Value::new(kinds, joined.traits & (Traits::SIGN | Traits::INEXACT | Traits::MINUS_ZERO))
            }
            // Today these two do not unify, so the upgrade makes strings of both.
            OldType::Stored if joined.kinds.contains(Kinds::NUMBER | Kinds::BOOL) => {
                Value::new(Kinds::STRING, joined.traits - Traits::DIGIT - Traits::WORD)
            }
            OldType::Stored => Value::unify(branches),
        }
    }

    /// Whether a conditional such as `c ? var.enabled : 0` is all that a local or a module's argument holds.
    /// The upgrade makes a `bool` of it, as of any other "1" or "0" that stood for one.
    pub fn stores_a_flag(&self, conditional: Site<'a>) -> bool {
        let holder = argument_of(conditional.node).map(Node::owner).filter(|holder| holder.is_top_level());
        if !holder.is_some_and(|holder| matches!(holder.name(), "locals" | "module")) {
            return false;
        }
        let mut others = conditional.node.all(Role::Branch).filter(|branch| !matches!(branch.text(), "0" | "1"));
        others.clone().next().is_some() && others.all(|branch| self.of(conditional.at(branch)).is_digit_bool())
    }
}

/// The argument whose whole value `node` is.
pub fn argument_of(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors().find(|outer| outer.is_entry()).filter(|entry| entry.value().peel() == node)
}
