//! The differences between two versions of an interface, and which of them break callers.

use serde::Serialize;

use super::renames::{Confidence, detect};
use super::{Entry, Interface, Shape};
use crate::analysis::{SymbolKind, Ty};
use crate::migration::Migration;

#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    #[serde(serialize_with = "keyword")]
    pub kind: SymbolKind,
    /// The name in the new version, unless it is gone.
    pub name: String,
    #[serde(flatten)]
    pub what: What,
    pub breaking: bool,
}

fn keyword<S: serde::Serializer>(kind: &SymbolKind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(kind.keyword())
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum What {
    Renamed { from: String, confidence: Confidence },
    Removed,
    Added,
    NewlyRequired,
    NoLongerRequired,
    Type { from: Option<String>, to: Option<String> },
    Default { from: Option<String>, to: Option<String> },
    Sensitivity { sensitive: bool },
}

impl Difference {
    /// Whether `tfmigrate bump` carries callers over it.
    pub fn is_covered(&self) -> bool {
        matches!(self.what, What::Renamed { confidence: Confidence::Recorded, .. })
    }

    pub fn step(&self) -> &'static str {
        if self.breaking { "major" } else { "minor" }
    }
}

/// The part of the version number that `changes` call for raising.
pub fn version_step(changes: &[Difference]) -> &'static str {
    changes.iter().max_by_key(|change| change.breaking).map_or("patch", Difference::step)
}

/// The name that `migrations` lead `name` to, stopping at one that `exists`.
pub(super) fn migrated<'m>(
    migrations: impl IntoIterator<Item = &'m Migration>,
    kind: SymbolKind,
    name: &'m str,
    exists: impl Fn(&str) -> bool,
) -> &'m str {
    let renames = migrations.into_iter().filter(|migration| migration.kind == kind);
    renames.fold(name, |name, migration| if migration.from == name && !exists(name) { &migration.to } else { name })
}

pub fn compare(old: &Interface, new: &Interface, migrations: &[Migration]) -> Vec<Difference> {
    let mut changes = Vec::new();
    for kind in [SymbolKind::Variable, SymbolKind::Output] {
        let mut push =
            |entry: &Entry, what, breaking| changes.push(Difference { kind, name: entry.name.clone(), what, breaking });
        let mut added: Vec<&Entry> =
            new.entries(kind).iter().filter(|entry| old.find(kind, &entry.name).is_none()).collect();
        let (mut pairs, mut removed) = (Vec::new(), Vec::new());
        for entry in old.entries(kind) {
            match new.find(kind, migrated(migrations, kind, &entry.name, |name| new.find(kind, name).is_some())) {
                Some(successor) => pairs.push((entry, successor, Confidence::Recorded)),
                None => removed.push(entry),
            }
        }
        let is_paired = |pairs: &[(&Entry, &Entry, Confidence)], entry: &Entry| {
            pairs.iter().any(|(a, b, _)| std::ptr::eq(*a, entry) || std::ptr::eq(*b, entry))
        };
        added.retain(|entry| !is_paired(&pairs, entry));
        pairs.extend(detect(&removed, &added));
        pairs.sort_by_key(|(before, ..)| &before.name);
        for &(before, after, confidence) in &pairs {
            if before.name != after.name {
                push(after, What::Renamed { from: before.name.clone(), confidence }, true);
            }
            differences(kind, before, after).into_iter().for_each(|(what, breaking)| push(after, what, breaking));
        }
        removed
            .into_iter()
            .filter(|entry| !is_paired(&pairs, entry))
            .for_each(|entry| push(entry, What::Removed, true));
        for entry in added.into_iter().filter(|entry| !is_paired(&pairs, entry)) {
            push(entry, if entry.required { What::NewlyRequired } else { What::Added }, entry.required);
        }
    }
    changes.sort_by_key(|change| (!change.breaking, !matches!(change.what, What::Renamed { .. })));
    changes
}

impl Entry {
    pub(super) fn has_another_default_than(&self, other: &Self) -> bool {
        self.default.is_some() && other.default.is_some() && self.code != other.code
    }
}

fn differences(kind: SymbolKind, old: &Entry, new: &Entry) -> Vec<(What, bool)> {
    let mut found = Vec::new();
    let signature = |entry: &Entry| entry.ty.as_ref().map(|ty| ty.replace([' ', ','], ""));
    if signature(old) != signature(new) {
        let accepts_all = match (&old.shape, &new.shape) {
            (Some(old), Some(new)) => widens(&old.ty, &new.ty, old, new),
            (_, new) => new.as_ref().is_none_or(|new| new.ty == Ty::Any),
        };
        found.push((What::Type { from: old.ty.clone(), to: new.ty.clone() }, !accepts_all));
    }
    match (old.required, new.required) {
        (false, true) => found.push((What::NewlyRequired, true)),
        (true, false) => found.push((What::NoLongerRequired, false)),
        // A caller that relies on it gets another plan.
        _ if old.has_another_default_than(new) => {
            found.push((What::Default { from: old.default.clone(), to: new.default.clone() }, true))
        }
        _ => {}
    }
    if old.sensitive != new.sensitive {
        // A caller that exports the output, or loops over it, now fails.
        found.push((What::Sensitivity { sensitive: new.sensitive }, new.sensitive && kind == SymbolKind::Output));
    }
    found
}

/// Whether `new` takes every value that `old` took.
fn widens(old: &Ty, new: &Ty, before: &Shape, after: &Shape) -> bool {
    match (old, new) {
        (_, Ty::Any) => true,
        (Ty::List(a), Ty::List(b)) | (Ty::Set(a), Ty::Set(b)) | (Ty::Map(a), Ty::Map(b)) => widens(a, b, before, after),
        (Ty::Object(old_fields), Ty::Object(new_fields)) => {
            old_fields.iter().all(|(name, ty)| new.field(name).is_some_and(|wider| widens(ty, wider, before, after)))
                && new_fields.iter().all(|(name, _)| {
                    after.optional.contains(name) || old.field(name).is_some() && !before.optional.contains(name)
                })
        }
        _ => old == new,
    }
}
