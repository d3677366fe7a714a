//! Terragrunt's `dependency` outputs, and all that a unit gives to its module.

use rustc_hash::FxHashSet;

use super::RULE;
use super::change::{Change, SHARED};
use super::keys::{Key, first_read};
use crate::analysis::{Dependency, Edge, Flow, Goal, Index, Setting, Unit, Use};
use crate::rules::{Finding, Severity};
use crate::syntax::Node;

/// The uses that a unit makes of the outputs of one of its dependencies.
pub fn reads<'a>(index: &Index<'a>, dependency: &Dependency<'a>) -> Vec<Use<'a>> {
    Flow::new(index, Goal::Keys).uses_after_steps(dependency.outputs.iter().map(|&step| index.site_outside(step)))
}

/// Renames `key` where units read it from one that `is_producer`; returns their folders.
pub fn dependents<'a>(
    change: &mut Change<'_, '_, 'a>,
    is_producer: &dyn Fn(&Unit<'a>) -> bool,
    key: &Key<'_, 'a>,
) -> Vec<String> {
    let units = &change.index.units().all;
    let is_ours = |dependency: &Dependency<'a>| {
        !dependency.targets.is_empty() && dependency.targets.iter().all(|&target| is_producer(&units[target]))
    };
    rename_reads(change, &is_ours, key)
}

/// The same, for the dependencies that `is_ours`.
pub fn rename_reads<'a>(
    change: &mut Change<'_, '_, 'a>,
    is_ours: &dyn Fn(&Dependency<'a>) -> bool,
    key: &Key<'_, 'a>,
) -> Vec<String> {
    let (index, units) = (change.index, change.index.units());
    let all = units.reads(index);
    let others = || all.dependencies.iter().filter(|dependency| !is_ours(dependency));
    let mut readers = Vec::new();
    for dependency in all.dependencies.iter().filter(|dependency| is_ours(dependency)) {
        let uses = reads(index, dependency);
        let read = first_read(&uses, key.from);
        // An included file is read once for each unit, and must mean the same for all.
        let is_shared = !dependency.outputs.iter().flat_map(|&step| all.read_by(step)).all(is_ours);
        if let Some(read) = read.filter(|_| is_shared) {
            change.refuse_if_pending(
                "other units read another module's output on this line",
                read.site.place(),
                SHARED,
            );
            continue;
        }
        change.rename_key(&uses, &Key { is_the_object: &|_| true, ..*key });
        readers.extend(read.map(|_| index.workspace.relative(&units.all[dependency.reader].config.dir)));
        for &mocks in &dependency.mocks {
            let item = mocks.entry(key.from);
            match item.filter(|_| others().any(|other| other.mocks.contains(&mocks))) {
                Some(item) => {
                    change.refuse_if_pending("this also mocks another module's output", item.key().place(), SHARED)
                }
                None => change.rename_item(index.site_outside(mocks), key.from, key.to),
            }
            follow_reads_of_entries(change, &item.into_iter().collect(), key.to);
        }
    }
    readers
}

/// Renames a variable in all that the units which `is_ours` give to their module.
pub fn inputs<'a>(change: &mut Change<'_, '_, 'a>, is_ours: &dyn Fn(&Unit<'a>) -> bool, from: &str, to: &str) {
    let (index, units) = (change.index, change.index.units());
    let (ours, others): (Vec<_>, Vec<_>) = units.entries_named(from).partition(|(unit, _)| is_ours(unit));
    let mut entries: FxHashSet<Node> = ours.into_iter().map(|(_, entry)| entry).collect();
    for (unit, entry) in others {
        if entries.contains(&entry) && change.is_taken_by(&unit.edge, from, to) {
            change.refuse_if_pending("this value also goes to another module", entry.key().place(), SHARED);
            entries.remove(&entry);
        }
    }
    // An encrypted file is changed by hand beforehand.
    for (_, taken) in
        units.entries_named(to).filter(|(unit, entry)| is_ours(unit) && entry.parent().entry("sops").is_none())
    {
        change.refuse_if_pending(
            format!("`{to}` is already set, and would start to take effect"),
            taken.key().place(),
            "remove it first",
        );
    }
    for &entry in &entries {
        match entry.parent().entry("sops") {
            Some(_) => {
                change.refuse("this file is encrypted", entry.key().place(), "rename the key with `sops edit` first")
            }
            None => change.key(index.site_outside(entry), to),
        }
    }
    follow_reads_of_entries(change, &entries, to);

    for unit in units.all.iter().filter(|unit| is_ours(unit)) {
        for opaque in &unit.inputs().opaque {
            change.refuse_unless_unrelated(
                "this is computed, and may set it",
                opaque.place(),
                "write the variables out by name",
            );
        }
        for absent in unit.inputs().absent.iter().filter(|_| change.is_pending) {
            let finding = Finding::new(
                &RULE,
                Severity::Note,
                absent.place(),
                "inputs also come from a file that is not in the tree",
            );
            change.remarks.push(finding.help(format!("if it sets `{from}`, change that to `{to}`")));
        }
        for setting in &unit.settings {
            let has_it =
                |other: &&Unit<'a>| !is_ours(other) && other.settings.iter().any(|own| own.place == setting.place);
            let others: Vec<&Edge> =
                units.loading(index, setting.place.file).filter(has_it).map(|other| &other.edge).collect();
            rename_setting(change, setting, &others, from, to);
        }
    }
}

fn rename_setting(change: &mut Change, setting: &Setting, others: &[&Edge], from: &str, to: &str) {
    if setting.name == to {
        change.refuse_if_pending(
            format!("`{to}` is already set, and would start to take effect"),
            setting.place,
            "remove it first",
        );
    } else if setting.name == from && others.iter().any(|other| change.is_taken_by(other, from, to)) {
        change.refuse_if_pending("this value also goes to another module", setting.place, SHARED);
    } else if setting.name == from {
        change.text(setting.place, to);
    }
}

/// Terragrunt's files can read the very entries that they pass on, as in `include.root.inputs.size`.
fn follow_reads_of_entries<'a>(change: &mut Change<'_, '_, 'a>, entries: &FxHashSet<Node<'a>>, to: &str) {
    let index = change.index;
    for entry in entries {
        let reads = index.units().reads(index);
        if let Some(whole) = reads.used_whole.get(&entry.parent()) {
            change.refuse(
                "the object that sets it is also used as a value",
                whole.place(),
                "give that use a copy of its own",
            );
        }
        for &key in reads.by_entry.get(entry).into_iter().flatten() {
            match reads.by_key[&key].is_subset(entries) {
                true => change.word(index.site_outside(key), to),
                false => change.refuse("for other units this reads a value that keeps its name", key.place(), SHARED),
            }
        }
    }
}
