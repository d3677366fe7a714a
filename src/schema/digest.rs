//! Reads a digest. Each line is one record, `KEY name=TYPE name=TYPE ...`, and lines are sorted.
//!
//! A key is `r:`, `d:` or `p:` and the name of a resource, data source or provider, or `#` and the
//! number of a nested record. A type is `s`, `n`, `b` or `?`; `L`, `S` or `M` (list, set, map) and
//! a type; or the key of a nested record. Flags come first: `*` for a block, `!` for a sensitive
//! value, `~` for one that cannot be set, `^` for one that must be, `<` for a block that cannot be
//! repeated, `-` for what is deprecated.

use std::cmp::Ordering;

use memchr::{memchr, memmem, memrchr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Resource,
    Data,
    Provider,
}

impl Subject {
    /// What a top-level block of this type is.
    pub fn of_keyword(keyword: &str) -> Option<Self> {
        match keyword {
            "resource" => Some(Self::Resource),
            "data" => Some(Self::Data),
            "provider" => Some(Self::Provider),
            _ => None,
        }
    }

    pub(super) fn prefix(self) -> &'static str {
        match self {
            Self::Resource => "r:",
            Self::Data => "d:",
            Self::Provider => "p:",
        }
    }
}

/// A resource, a nested block or an object: something with named fields.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    digest: &'a str,
    fields: &'a str,
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.fields, other.fields)
    }
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    digest: &'a str,
    code: &'a str,
}

#[derive(Clone, Copy)]
pub enum Type<'a> {
    String,
    Number,
    Bool,
    Any,
    List(Field<'a>),
    Set(Field<'a>),
    Map(Field<'a>),
    Record(Record<'a>),
}

impl<'a> Record<'a> {
    pub(super) fn find(digest: &'a str, subject: Subject, name: &str) -> Option<Self> {
        Self::search(digest, subject.prefix(), name)
    }

    pub(super) fn search(digest: &'a str, prefix: &str, name: &str) -> Option<Self> {
        let mut lines = digest;
        while !lines.is_empty() {
            let (bytes, middle) = (lines.as_bytes(), lines.len() / 2);
            let start = memrchr(b'\n', &bytes[..middle]).map_or(0, |newline| newline + 1);
            let end = memchr(b'\n', &bytes[middle..]).map_or(lines.len(), |newline| middle + newline);
            let key_end = memchr(b' ', &bytes[start..end]).map_or(end, |space| start + space);
            lines = match bytes[start..key_end].iter().copied().cmp(prefix.bytes().chain(name.bytes())) {
                Ordering::Equal => return Some(Self { digest, fields: &lines[key_end..end] }),
                Ordering::Greater => &lines[..start],
                Ordering::Less => lines.get(end + 1..)?,
            };
        }
        None
    }

    pub fn field(self, name: &str) -> Option<Field<'a>> {
        let rest = |start: usize| {
            self.fields[..start].ends_with(' ').then(|| self.fields[start + name.len()..].strip_prefix('='))?
        };
        let code = memmem::find_iter(self.fields.as_bytes(), name).find_map(rest)?.split(' ').next()?;
        Some(Field { digest: self.digest, code })
    }

    /// The field at the end of a path through nested blocks and objects.
    pub fn field_at<'p>(self, mut path: impl Iterator<Item = &'p str>) -> Option<Field<'a>> {
        let first = self.field(path.next()?)?;
        path.try_fold(first, |field, name| field.inner()?.field(name))
    }

    pub fn fields(self) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        let pairs = self.fields.split(' ').filter_map(|pair| pair.split_once('='));
        pairs.map(move |(name, code)| (name, Field { digest: self.digest, code }))
    }
}

impl<'a> Field<'a> {
    pub(super) fn is_in(self, digest: &str) -> bool {
        std::ptr::eq(self.digest, digest)
    }

    pub fn is_block(self) -> bool {
        self.code.starts_with('*')
    }

    pub fn is_sensitive(self) -> bool {
        self.code.contains('!')
    }

    pub fn can_be_set(self) -> bool {
        !self.code.contains('~')
    }

    pub fn is_required(self) -> bool {
        self.code.contains('^')
    }

    pub fn is_single(self) -> bool {
        self.code.contains('<')
    }

    #[cfg(test)]
    pub fn is_deprecated(self) -> bool {
        self.code.contains('-')
    }

    pub fn ty(self) -> Type<'a> {
        let code = self.code.trim_start_matches(['*', '!', '~', '^', '<', '-']);
        let element = Field { digest: self.digest, code: code.get(1..).unwrap_or_default() };
        match code.as_bytes().first() {
            Some(b's') => Type::String,
            Some(b'n') => Type::Number,
            Some(b'b') => Type::Bool,
            Some(b'L') => Type::List(element),
            Some(b'S') => Type::Set(element),
            Some(b'M') => Type::Map(element),
            _ => Record::search(self.digest, "", code).map_or(Type::Any, Type::Record),
        }
    }

    /// The fields of the objects that it is or holds.
    pub fn inner(self) -> Option<Record<'a>> {
        if let Type::Record(record) = self.ty() { Some(record) } else { self.nested() }
    }

    /// The fields of a nested block, or of an attribute that may be written as blocks.
    pub fn nested(self) -> Option<Record<'a>> {
        match self.ty() {
            Type::Record(record) if self.is_block() => Some(record),
            Type::List(element) | Type::Set(element) => match element.ty() {
                Type::Record(record) => Some(record),
                _ => None,
            },
            _ => None,
        }
    }
}
