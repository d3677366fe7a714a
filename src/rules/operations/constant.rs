//! The value of an expression, where the code alone decides it.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use crate::syntax::{Kind, Node, Operator, Role, literal};

/// `None` if the value depends on anything that `reference` does not know.
///
/// An argument is converted to the type that its module or provider takes, so `"true"` equals `true` here.
pub fn evaluate(node: Node, reference: &dyn Fn(Node) -> Option<Value>) -> Option<Value> {
    let node = node.peel();
    let of = |node| evaluate(node, reference);
    let truth = |node| as_bool(&of(node)?);
    Some(match node.kind() {
        Kind::Null => Value::Null,
        Kind::Bool => Value::Bool(node.text() == "true"),
        Kind::Number => number(node.text().parse().ok()?)?,
        Kind::String | Kind::Word => Value::String(node.string()?.into()),
        Kind::Text if node.parent().kind() == Kind::Template => Value::String(literal::decode(node.text()).into()),
        Kind::Interpolation if !node.text().contains('~') => of(node.value())?,
        Kind::Template => Value::String(node.children().map(|part| as_text(&of(part)?)).collect::<Option<_>>()?),
        Kind::Tuple => Value::Array(node.children().map(of).collect::<Option<_>>()?),
        Kind::Object => {
            let item =
                |item: Node| Some((as_text(&evaluate(item.key(), reference)?)?, evaluate(item.value(), reference)?));
            Value::Object(node.entries().map(item).collect::<Option<Map<_, _>>>()?)
        }
        Kind::Not => Value::Bool(!truth(node.find(Role::Right)?)?),
        Kind::Negate => number(-as_number(&of(node.find(Role::Right)?)?)?)?,
        Kind::Binary(operator @ (Operator::And | Operator::Or)) => {
            let decisive = operator == Operator::Or;
            let sides = [truth(node.find(Role::Left)?), truth(node.find(Role::Right)?)];
            Value::Bool(if sides.contains(&Some(decisive)) { decisive } else { sides[0].and(sides[1])? })
        }
        Kind::Binary(operator) => {
            let (left, right) = (node.find(Role::Left)?, node.find(Role::Right)?);
            match (of(left), of(right), operator) {
                (Some(left), Some(right), _) => binary(operator, &left, &right)?,
                (None, Some(value), Operator::Eq | Operator::NotEq) if is_unlike(left.peel(), &value) => {
                    Value::Bool(operator == Operator::NotEq)
                }
                _ => return None,
            }
        }
        Kind::Conditional => of(node.all(Role::Branch).nth(usize::from(!truth(node.find(Role::Condition)?)?))?)?,
        Kind::Call { expands: false } => call(node.name(), &node.arguments().map(of).collect::<Option<Vec<_>>>()?)?,
        Kind::For { groups: false } => repeat(node, reference)?,
        Kind::Name | Kind::Traversal => match node.find(Role::Base).filter(|base| base.kind() != Kind::Name) {
            Some(base) => reference(node).or_else(|| read(of(base)?, base, reference))?,
            None => reference(node)?,
        },
        _ => return None,
    })
}

/// The value of an expression that refers to nothing.
pub fn of(node: Node) -> Option<Value> {
    evaluate(node, &|_| None)
}

/// What the steps that follow `start` in its traversal read from `value`.
pub fn read(value: Value, start: Node, reference: &dyn Fn(Node) -> Option<Value>) -> Option<Value> {
    let Some(step) = start.later_siblings().next().filter(|step| step.role() == Role::Step) else { return Some(value) };
    let key = match (step.kind(), &value) {
        (Kind::Splat, Value::Array(elements)) => {
            return elements.iter().map(|element| read(element.clone(), step, reference)).collect();
        }
        (Kind::Field, _) => step.text().to_owned(),
        (Kind::Index, _) => as_text(&evaluate(step.value(), reference)?)?,
        _ => return None,
    };
    let part = if value.is_array() { value.get(key.parse::<usize>().ok()?) } else { value.get(&key) };
    read(part?.clone(), step, reference)
}

/// A `for` expression that makes a list.
fn repeat(node: Node, reference: &dyn Fn(Node) -> Option<Value>) -> Option<Value> {
    let (key_name, name) = (node.find(Role::KeyVariable).map(Node::text), node.find(Role::ValueVariable)?.text());
    let items: Vec<(String, Value)> = match evaluate(node.find(Role::Collection)?, reference)? {
        _ if node.find(Role::Key).is_some() => return None,
        Value::Object(items) => items.into_iter().collect(),
        // A set is held as a list, and its keys are not its positions.
        Value::Array(elements) if key_name.is_none() => elements.into_iter().map(|one| (String::new(), one)).collect(),
        _ => return None,
    };
    let is_variable = |part: Node| part.kind() == Kind::Name && (part.text() == name || Some(part.text()) == key_name);
    let mut results = Vec::new();
    for (key, element) in items {
        let bound = |inner: Node| {
            let base = inner.find(Role::Base).unwrap_or(inner);
            match base.text() {
                own if own == name => read(element.clone(), base, &of),
                own if Some(own) == key_name => read(key.clone().into(), base, &of),
                // What `reference` is asked cannot see the loop's variables.
                _ if inner.descendants().any(is_variable) => None,
                _ => reference(inner),
            }
        };
        if node.find(Role::Condition).map_or(Some(true), |condition| as_bool(&evaluate(condition, &bound)?))? {
            results.push(evaluate(node.value(), &bound)?);
        }
    }
    Some(results.into())
}

/// A set of strings, as a list in the order in which Terraform goes through it.
pub fn as_set(elements: &[Value]) -> Option<Value> {
    let set: BTreeSet<&str> = elements.iter().map(Value::as_str).collect::<Option<_>>()?;
    Some(set.into_iter().collect())
}

/// Whether the form of an expression that is not constant shows that it is not `value`.
fn is_unlike(node: Node, value: &Value) -> bool {
    let count = node.children().count();
    match (node.kind(), value) {
        (Kind::Tuple, Value::Array(elements)) => count != elements.len(),
        (Kind::Object, Value::Object(items)) => items.is_empty() && count > 0,
        (Kind::Tuple | Kind::Object, _) | (Kind::Template | Kind::Heredoc | Kind::For { .. }, Value::Null) => true,
        _ => false,
    }
}

fn binary(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    if matches!(operator, Operator::Eq | Operator::NotEq) {
        return Some(Value::Bool(are_equal(left, right) == (operator == Operator::Eq)));
    }
    let (left, right) = (as_number(left)?, as_number(right)?);
    // Terraform's fractions are more exact than ours.
    let whole = |result: f64| number(result).filter(|_| [left, right, result].iter().all(|n| n.fract() == 0.0));
    match operator {
        Operator::Less => Some(Value::Bool(left < right)),
        Operator::LessEq => Some(Value::Bool(left <= right)),
        Operator::Greater => Some(Value::Bool(left > right)),
        Operator::GreaterEq => Some(Value::Bool(left >= right)),
        Operator::Plus => whole(left + right),
        Operator::Minus => whole(left - right),
        Operator::Mul => whole(left * right),
        Operator::Div => whole(left / right),
        _ => None,
    }
}

fn call(function: &str, arguments: &[Value]) -> Option<Value> {
    let ascii = |value| as_text(value).filter(|text| text.is_ascii());
    Some(match (function, arguments) {
        ("length", [Value::Array(elements)]) => elements.len().into(),
        ("length", [Value::Object(items)]) => items.len().into(),
        ("contains", [Value::Array(elements), value]) => {
            elements.iter().any(|element| are_equal(element, value)).into()
        }
        ("lower", [text]) => ascii(text)?.to_lowercase().into(),
        ("upper", [text]) => ascii(text)?.to_uppercase().into(),
        ("startswith", [text, start]) => as_text(text)?.starts_with(&as_text(start)?).into(),
        ("endswith", [text, end]) => as_text(text)?.ends_with(&as_text(end)?).into(),
        ("strcontains", [text, part]) => as_text(text)?.contains(&as_text(part)?).into(),
        ("tostring" | "tonumber" | "tobool", [Value::Null]) => Value::Null,
        ("tostring", [value]) => as_text(value)?.into(),
        ("tonumber", [value]) => number(as_number(value)?)?,
        ("tobool", [value]) => as_bool(value)?.into(),
        ("coalesce", values) => values.iter().find(|value| !value.is_null() && **value != "")?.clone(),
        ("lookup", [Value::Object(items), key, default]) => items.get(&as_text(key)?).unwrap_or(default).clone(),
        ("lookup", [Value::Object(items), key]) => items.get(&as_text(key)?)?.clone(),
        ("keys", [Value::Object(items)]) => items.keys().cloned().collect(),
        ("values", [Value::Object(items)]) => items.values().cloned().collect(),
        ("tolist", [list @ Value::Array(_)]) => list.clone(),
        ("toset", [Value::Array(elements)]) => as_set(elements)?,
        ("concat", lists) => {
            lists.iter().map(|list| list.as_array().cloned()).collect::<Option<Vec<_>>>()?.concat().into()
        }
        ("split", [separator, text]) => {
            as_text(text)?.split(&as_text(separator).filter(|separator| !separator.is_empty())?).collect()
        }
        ("compact" | "distinct" | "sort", [Value::Array(elements)]) => {
            let mut texts: Vec<&str> = elements.iter().map(Value::as_str).collect::<Option<_>>()?;
            let mut seen = BTreeSet::new();
            match function {
                "compact" => texts.retain(|text| !text.is_empty()),
                "distinct" => texts.retain(|&text| seen.insert(text)),
                _ => texts.sort_unstable(),
            }
            texts.into()
        }
        _ => return None,
    })
}

pub fn are_equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| are_equal(left, right))
        }
        (Value::Object(left), Value::Object(right)) => {
            left.len() == right.len()
                && left.iter().all(|(key, left)| right.get(key).is_some_and(|right| are_equal(left, right)))
        }
        _ => left == right || as_text(left).is_some_and(|text| Some(text) == as_text(right)),
    }
}

pub fn as_bool(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| value.as_str()?.parse().ok())
}

fn as_number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

pub fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    }
}

/// `None` for a number too large to be held exactly.
fn number(value: f64) -> Option<Value> {
    const EXACT: f64 = (1u64 << 53) as f64;
    (value.abs() < EXACT).then(|| if value.fract() == 0.0 { (value as i64).into() } else { value.into() })
}

/// A string, number, bool or null as HCL.
pub fn spell(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(literal::quote(text)),
        Value::Array(_) | Value::Object(_) => None,
        _ => Some(value.to_string()),
    }
}
