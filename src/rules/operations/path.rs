//! The way to an argument through nested blocks and objects: `tags.Owner`, `rule[*].port`.

use std::fmt;

use crate::rules::snippet::BadText;
use crate::syntax::literal::{self, identifier_len, is_identifier};

/// Stands for each block, element or value that is there.
pub const EACH: &str = "\0";
const MAX_LENGTH: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ArgumentPath(Vec<String>);

impl ArgumentPath {
    pub fn of(names: &[&str]) -> Self {
        Self(names.iter().map(|&name| name.to_owned()).collect())
    }

    pub fn parse(text: &str) -> Result<Self, BadText> {
        match Self::parse_start(text)? {
            (path, "") => Ok(path),
            (_, rest) => Err(BadText::new(text, text.len() - rest.len(), "expected `.` or the end of the name")),
        }
    }

    /// The path that `text` starts with, and what follows it.
    pub fn parse_start(text: &str) -> Result<(Self, &str), BadText> {
        let (mut names, mut rest) = (Vec::new(), text.trim_start());
        let error = |rest: &str, message| BadText::new(text, text.len() - rest.len(), message);
        loop {
            if let Some(after) = rest.strip_prefix("[*]").or(rest.strip_prefix(".*")).filter(|_| !names.is_empty()) {
                names.push(EACH.to_owned());
                rest = after;
            } else if let Some(key) = rest.strip_prefix('[').filter(|_| !names.is_empty()) {
                let quoted = key.strip_prefix('"').and_then(|key| key.split_once("\"]"));
                let (key, after) = quoted.ok_or_else(|| error(key, "expected `*`, or a key in quotes"))?;
                names.push(literal::decode(key).into_owned());
                rest = after;
            } else if let Some(name) = if names.is_empty() { Some(rest) } else { rest.strip_prefix('.') } {
                let length = identifier_len(name);
                if length == 0 {
                    return Err(error(name, "expected a name; write any other key as `tags[\"a/b\"]`"));
                }
                names.push(name[..length].to_owned());
                rest = &name[length..];
            } else if names.last().is_some_and(|name| name == EACH) {
                return Err(error(rest, "expected a name after `*`"));
            } else if names.len() > MAX_LENGTH {
                return Err(error(rest, "a path has at most 32 parts"));
            } else {
                return Ok((Self(names), rest.trim_start()));
            }
        }
    }

    pub fn parts(&self) -> &[String] {
        &self.0
    }

    /// Its parts but for each `*`.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(String::as_str).filter(|name| *name != EACH)
    }

    /// The first name; empty for the empty path.
    pub fn head(&self) -> &str {
        self.0.first().map_or("", String::as_str)
    }

    pub fn last(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }

    /// Whether it leads into a block in which Terraform gives `self` a meaning.
    pub fn has_its_own_self(&self) -> bool {
        matches!(self.head(), "provisioner" | "connection" | "lifecycle")
    }

    /// The parts that lead to the holder of the last one.
    pub fn parent(&self) -> &[String] {
        self.0.split_last().map_or(&[], |(_, parent)| parent)
    }

    /// How many parts lead to the innermost holder that both paths go through.
    pub fn shared_with(&self, other: &Self) -> usize {
        self.parent().iter().zip(other.parent()).take_while(|(own, other)| own == other).count()
    }

    /// Whether there is one place at `other` for each at this path.
    pub fn can_move_to(&self, other: &Self) -> bool {
        let shared = self.shared_with(other);
        [self, other].iter().all(|path| path.0[shared..].iter().all(|name| name != EACH))
    }
}

impl fmt::Display for ArgumentPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.head())?;
        self.0.iter().skip(1).try_for_each(|name| f.write_str(&step(name)))
    }
}

/// The step of a reference that reads `name`.
pub fn step(name: &str) -> String {
    match name {
        EACH => "[*]".to_owned(),
        _ if is_identifier(name) => format!(".{name}"),
        _ => format!("[{}]", literal::quote(name)),
    }
}
