//! Reads tfmigrate's own files, in which an unknown key is an error.

use super::snippet::BadText;
use super::{Finding, Rule, Severity, Text, suggestion};
use crate::syntax::{Kind, Node, Place, Span};

#[derive(Debug, thiserror::Error)]
#[error("{message}; {help}")]
pub struct Invalid {
    pub place: Place,
    message: Text,
    help: Text,
}

impl Invalid {
    pub fn new(node: Node, message: impl Into<Text>, help: impl Into<Text>) -> Self {
        Self { place: node.place(), message: message.into(), help: help.into() }
    }

    /// A fault in the text of a string.
    pub fn in_string(node: Node, error: &BadText) -> Self {
        // An escape would shift the place, so then the whole string is shown.
        let start = node.name_span().start() + error.offset;
        let span = if error.is_of(node.name()) { Span::new(start, start + 1) } else { node.span() };
        let place = Place { file: node.file(), span };
        Self { place, message: error.message.clone().into(), help: "correct the text in the quotes".into() }
    }

    pub fn into_finding(self, rule: &'static Rule) -> Finding {
        Finding::new(rule, Severity::Error, self.place, self.message).help(self.help)
    }
}

/// A body whose keys are all known.
pub struct Strict<'a>(Node<'a>);

impl<'a> Strict<'a> {
    pub fn new(body: Node<'a>, keys: &[&'static str]) -> Result<Self, Invalid> {
        match body.entries().find(|entry| !keys.contains(&entry.name())) {
            Some(entry) => Err(Invalid::new(
                entry.key(),
                format!("unknown key `{}`", entry.name()),
                suggestion(entry.name(), keys.iter().copied()),
            )),
            None => Ok(Self(body)),
        }
    }

    pub fn text_of(node: Node) -> Result<String, Invalid> {
        node.string()
            .map(Into::into)
            .ok_or_else(|| Invalid::new(node, "expected a string", "write a constant in quotes"))
    }

    pub fn string(&self, key: &str) -> Result<Option<String>, Invalid> {
        self.0.value_of(key).map(Self::text_of).transpose()
    }

    pub fn required(&self, key: &str) -> Result<String, Invalid> {
        self.string(key)?
            .ok_or_else(|| Invalid::new(self.0.key(), format!("`{key}` is missing"), format!("add `{key} = \"...\"`")))
    }

    pub fn parsed<T>(
        &self,
        key: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Invalid> {
        let read = |node| {
            parse(&Self::text_of(node)?)
                .ok_or_else(|| Invalid::new(node, format!("this is not a valid `{key}`"), format!("write {expected}")))
        };
        self.0.value_of(key).map(read).transpose()
    }

    /// The elements of a list of strings, with their nodes.
    pub fn strings(&self, key: &str) -> Result<Vec<(String, Node<'a>)>, Invalid> {
        match self.0.value_of(key) {
            None => Ok(Vec::new()),
            Some(list) if list.kind() == Kind::Tuple => {
                list.children().map(|node| Ok((Self::text_of(node)?, node))).collect()
            }
            Some(other) => Err(Invalid::new(other, "expected a list of strings", format!("write `{key} = [\"...\"]`"))),
        }
    }
}
