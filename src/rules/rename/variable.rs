//! The places that set a variable.

use rustc_hash::FxHashSet;

use super::change::{Change, SHARED};
use super::{RULE, Rename, doubts, terragrunt};
use crate::analysis::{Assignment, Edge, Index, Origin, Site, targets_in};
use crate::rules::{Finding, Severity};
use crate::syntax::Node;

pub fn rename<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename) {
    let (index, module) = (change.index, rename.module);
    let Rename { from, to, .. } = rename;
    let is_entry = |origin| !matches!(origin, Origin::Default | Origin::Terragrunt);
    let setters = |name| index.sources(module, name).iter().filter(|source| is_entry(source.origin));
    for source in setters(from) {
        let key = source.entry.at(source.entry.node.key());
        match recipients(index, source).iter().any(|other| change.is_taken_by(other, from, to)) {
            true => change.refuse_if_pending("this value also goes to another module", key.place(), SHARED),
            false => change.word(key, to),
        }
    }
    let stale: FxHashSet<Node> = setters(from).map(|source| source.entry.node.parent()).collect();
    for taken in setters(to).map(|source| source.entry.node) {
        match stale.contains(&taken.parent()) {
            true => {
                change.refuse(format!("`{to}` is already set"), taken.key().place(), "remove one of the two entries")
            }
            false => change.refuse_if_pending(
                format!("`{to}` is already set, and would start to take effect"),
                taken.key().place(),
                "remove it first",
            ),
        }
    }
    if index.units().running(module).next().is_some() {
        let together = change.renamed_together(from);
        terragrunt::inputs(change, &|unit| unit.module.is_some_and(|own| together.contains(&own)), from, to);
    }
    in_tests(change, rename);
    doubts::refuse_setters(change, rename);

    if let Some(label) = index.declarations(module, rename.old()).first().and_then(|block| block.label(0))
        && index.is_root(module)
    {
        let message = format!("if your CI or shell sets `TF_VAR_{from}`, Terraform will now ignore it");
        let help = format!("wherever this module is run, change it and `-var {from}=` to `{to}`");
        change.remarks.push(Finding::new(&RULE, Severity::Note, label.place(), message).help(help));
    }
}

/// Every module that gets the value of an entry.
pub fn recipients<'a>(index: &Index<'a>, source: &Assignment<'a>) -> Vec<Edge> {
    let entry = source.entry.node;
    let known = |modules: &[_]| modules.iter().copied().map(Edge::Known).collect();
    match source.origin {
        Origin::VarFile if index.strays().edge(entry.file()).is_none() => known(index.sharers(entry)),
        Origin::Test => known(index.tests().modules_of(entry)),
        Origin::Atmos => index.atmos().recipients(entry.parent()).unwrap_or_default().to_vec(),
        Origin::Terragrunt => {
            let units = index.units().entries_named(entry.name()).filter(|&(_, other)| other == entry);
            units.map(|(unit, _)| unit.edge.clone()).collect()
        }
        Origin::Component => {
            let components = index.components().iter().filter(|component| component.inputs.contains(&entry));
            components.map(|component| component.edge.clone()).collect()
        }
        _ => Vec::new(),
    }
}

/// A test file has variables of its own, which every run can read, whichever module it loads.
fn in_tests<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename) {
    let (index, module) = (change.index, rename.module);
    let mut files: Vec<Node> = index.tests().blocks(module).iter().map(|block| block.parent()).collect();
    files.dedup();
    for root in files {
        let is_set = root.entries_named("variables").any(|variables| variables.entry(&rename.from).is_some());
        if !is_set && !index.sharers(root).contains(&module) {
            continue;
        }
        let labels = root.entries_named("variable").filter_map(|block| block.label(0));
        labels
            .filter(|label| label.name() == rename.from)
            .for_each(|label| change.word(Site::new(module, label), &rename.to));
        let references = targets_in(root).filter_map(|(_, target)| target.reference());
        for reference in references.filter(|reference| reference.symbol == rename.old()) {
            let loaded = index.tests().modules_of(reference.step);
            if !loaded.iter().any(|&other| index.scope(other).declares(rename.old())) {
                change.word(Site::new(module, reference.word()), &rename.to);
            }
        }
    }
}
