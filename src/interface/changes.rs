//! The differences between two versions of an interface, and which of them break callers.

use std::ptr;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::renames::{Confidence, detect};
use super::{Entry, Interface, Shape};
use crate::analysis::{SymbolKind, Ty};
use crate::rules::operations::{Action, Fate, Operation, Reader};

#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    #[serde(serialize_with = "keyword")]
    pub kind: SymbolKind,
    /// The name in the new version, unless it is gone.
    pub name: String,
    #[serde(flatten)]
    pub what: What,
    pub breaking: bool,
    /// Whether a migration file tells `bump` what to do about it.
    #[serde(skip)]
    pub is_covered: bool,
    /// The entry in the old version; for a new one, itself.
    #[serde(skip)]
    pub(super) before: Entry,
    /// Whether a list became a map, or the like, so that no old value fits.
    #[serde(skip)]
    pub(super) changes_shape: bool,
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
    pub fn step(&self) -> &'static str {
        if self.breaking { "major" } else { "minor" }
    }
}

/// The part of the version number that `changes` call for raising.
pub fn version_step(changes: &[Difference]) -> &'static str {
    changes.iter().max_by_key(|change| change.breaking).map_or("patch", Difference::step)
}

/// The name that `operations` lead `name` to; for a field of an object, `object.field`.
pub(super) fn migrated(operations: &[Operation], kind: SymbolKind, name: &str) -> String {
    let reader = if kind == SymbolKind::Variable { Reader::Argument } else { Reader::Output };
    Fate::of(&[name], operations, reader).path.join(".")
}

/// Whether one of `operations` deals with `what` about `name`.
fn covers(operations: &[Operation], kind: SymbolKind, name: &str, what: &What) -> bool {
    operations.iter().any(|operation| {
        let is_for_outputs = matches!(operation.action, Action::Attribute { .. });
        let is_named = operation.path.head() == name || operation.destination().is_some_and(|to| to.head() == name);
        let is_asked_for =
            operation.when.as_ref().is_some_and(|when| when.node().text() == format!("!can(self.{name})"));
        let fits = match (what, &operation.action) {
            (What::Default { .. }, Action::Default(_) | Action::OldDefault(_)) => true,
            (What::NewlyRequired, Action::Require { .. } | Action::Default(_)) => true,
            (What::Removed, Action::Remove { .. } | Action::Unset | Action::Report(_)) => {
                operation.path.parts().len() == 1
            }
            (What::Type { .. }, Action::Rename { value, .. }) => value.is_some() || operation.path.parts().len() > 1,
            (What::Type { .. }, Action::Report(_) | Action::Remove { .. }) => true,
            (_, Action::Attribute { report, .. }) => report.is_some(),
            (_, action) => matches!(action, Action::Set(_)),
        };
        is_for_outputs == (kind == SymbolKind::Output) && is_named && fits
            || is_asked_for && matches!(what, What::Default { .. })
    })
}

/// `recorded` is what migration files say of the way from `old` to `new`.
pub fn compare(old: &Interface, new: &Interface, recorded: &[Operation]) -> Vec<Difference> {
    let mut changes = Vec::new();
    for kind in [SymbolKind::Variable, SymbolKind::Output] {
        let mut push = |before: &Entry, after: &Entry, what: What, breaking| {
            let is_covered = match what {
                What::Renamed { confidence, .. } => confidence == Confidence::Recorded,
                What::Removed => covers(recorded, kind, &migrated(recorded, kind, &after.name), &what),
                _ => covers(recorded, kind, &after.name, &what),
            };
            let shapes = before.collection().zip(after.collection());
            let (name, before, changes_shape) =
                (after.name.clone(), before.clone(), shapes.is_some_and(|(a, b)| a != b));
            changes.push(Difference { kind, name, what, breaking, is_covered, before, changes_shape });
        };
        let (mut pairs, mut removed) = (Vec::new(), Vec::new());
        for entry in old.entries(kind) {
            let name = migrated(recorded, kind, &entry.name);
            let holder = || new.find(kind, name.split('.').next()?);
            match new.find(kind, &entry.name).or(new.find_with_fields(kind, &name)).or_else(holder) {
                Some(successor) => pairs.push((entry, successor, Confidence::Recorded)),
                None => removed.push(entry),
            }
        }
        let recorded_pairs = members_of(&pairs);
        let is_new = |entry: &&Entry| {
            old.find_with_fields(kind, &entry.name).is_none() && !recorded_pairs.contains(&ptr::from_ref(*entry))
        };
        let added: Vec<&Entry> = new.entries(kind).iter().filter(is_new).collect();
        let fields = new.entries(kind).iter().flat_map(|entry| &entry.fields).filter(is_new);
        let candidates: Vec<&Entry> = added.iter().copied().chain(fields).collect();
        let mut unexplained = removed.clone();
        unexplained.retain(|entry| !covers(recorded, kind, &migrated(recorded, kind, &entry.name), &What::Removed));
        pairs.extend(detect(&unexplained, &candidates));
        pairs.sort_by_key(|(before, ..)| &before.name);
        for &(before, after, confidence) in &pairs {
            if before.name != after.name {
                push(before, after, What::Renamed { from: before.name.clone(), confidence }, true);
            }
            if !after.is_field() && !migrated(recorded, kind, &before.name).contains('.') {
                differences(kind, before, after)
                    .into_iter()
                    .for_each(|(what, breaking)| push(before, after, what, breaking));
                for (old, new) in fields_with_other_defaults(before, after) {
                    push(old, new, What::Default { from: old.default.clone(), to: new.default.clone() }, true);
                }
            }
        }
        let paired = members_of(&pairs);
        let is_alone = |entry: &&Entry| !paired.contains(&ptr::from_ref(*entry));
        for entry in removed.into_iter().filter(is_alone) {
            push(entry, entry, What::Removed, true);
        }
        for entry in added.into_iter().filter(is_alone) {
            push(entry, entry, if entry.required { What::NewlyRequired } else { What::Added }, entry.required);
        }
    }
    changes.sort_by_key(|change| (!change.breaking, !matches!(change.what, What::Renamed { .. })));
    changes
}

/// Entries are told apart by their addresses, since both versions may have one name.
fn members_of(pairs: &[(&Entry, &Entry, Confidence)]) -> FxHashSet<*const Entry> {
    pairs.iter().flat_map(|&(before, after, _)| [before, after].map(ptr::from_ref)).collect()
}

impl Interface {
    fn find_with_fields(&self, kind: SymbolKind, name: &str) -> Option<&Entry> {
        let variable = self.find(kind, name.split('.').next()?)?;
        [variable].into_iter().chain(&variable.fields).find(|entry| entry.name == name)
    }
}

impl Entry {
    pub(super) fn is_field(&self) -> bool {
        self.name.contains('.')
    }

    /// What kind of collection it takes, if its type says: `Some(None)` for a single value.
    pub(super) fn collection(&self) -> Option<Option<&'static str>> {
        match &self.shape.as_ref()?.ty {
            Ty::Any => None,
            Ty::List(_) | Ty::Set(_) | Ty::Tuple(_) => Some(Some("list")),
            Ty::Map(_) | Ty::Object(_) => Some(Some("map")),
            Ty::Bool | Ty::String | Ty::Number => Some(None),
        }
    }

    fn has_another_default_than(&self, other: &Self) -> bool {
        self.default.is_some() && other.default.is_some() && self.code != other.code
    }
}

/// The optional fields of a variable that both versions have, and whose defaults differ.
fn fields_with_other_defaults<'e>(old: &'e Entry, new: &'e Entry) -> impl Iterator<Item = (&'e Entry, &'e Entry)> {
    let path = |field: &'e Entry| field.name.split_once('.').map(|(_, path)| path);
    let before: FxHashMap<_, _> = old.optional_fields.iter().map(|field| (path(field), field)).collect();
    let pairs = new.optional_fields.iter().filter_map(move |field| Some((*before.get(&path(field))?, field)));
    pairs.filter(|(old, new)| old.has_another_default_than(new))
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
