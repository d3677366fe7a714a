//! The operations that change which resources there are: another type, and a part split off.
//!
//! They are made by [`crate::rules::providers`], since the state must follow them.

use super::scratch::Scratch;
use super::verdict::Verdict;
use super::workbench::Workbench;
use super::{Content, Formula, Instance, Operation, Task};
use crate::analysis::Index;
use crate::rules::{Finding, Rule};
use crate::syntax::{Entry, Place};

#[derive(Clone, Default)]
pub struct Reshaping {
    /// The forms that its recipe replaces still work, so what stops a change is only a note.
    pub is_deprecation: bool,
    pub type_change: Option<TypeChange>,
    pub splits: Vec<Split>,
}

#[derive(Clone)]
pub struct TypeChange {
    pub to: String,
    pub handover: Handover,
    /// What else changes with the type.
    pub operations: Vec<Operation>,
}

/// How an object in the state comes to its new type.
#[derive(Clone)]
pub enum Handover {
    /// A data source is read again.
    None,
    /// The provider converts it.
    Moved,
    /// It is imported by this id, and its old address is dropped.
    Import(Formula),
}

/// Arguments and blocks that become a resource of their own.
#[derive(Clone)]
pub struct Split {
    pub parts: Vec<String>,
    pub to: String,
    /// The arguments that tie it to the resource that it leaves, which is `self` in them.
    pub link: Content,
    pub import: Formula,
    /// The attributes that are read from the new resource afterwards.
    pub attributes: Vec<String>,
    /// What makes the new resource's arguments of the parts.
    pub operations: Vec<Operation>,
}

/// What `operations` make of `entries`, as code of `instance`'s module, and their notes. Those are put at `place`.
pub fn transformed<'i, 'a>(
    index: &'i Index<'a>,
    rule: &'static Rule,
    instance: &Instance<'i, 'a>,
    entries: Vec<Entry>,
    operations: &[Operation],
    place: Place,
) -> Option<(Vec<Entry>, Vec<Finding>)> {
    let text = Entry::file([Entry::block("resource", &["_", "_"], entries)]);
    let tree = crate::syntax::parse(place.file, text.into(), crate::syntax::Grammar::Hcl).ok()?;
    let (task, mut verdict) = (Task::new(instance, operations), Verdict::new(rule));
    let mut bench = Workbench::new(index, &task, &Vec::new())?;
    bench.layers.truncate(1);
    bench.layers.first_mut()?.scratch = Scratch::of(tree.root().children().next()?.value())?;
    bench.run_all(&mut verdict);
    let findings = verdict.errors.into_iter().chain(verdict.remarks).map(|finding| Finding { place, ..finding });
    Some((Entry::all_in(bench.layers[0].scratch.holder()), findings.collect()))
}
