//! What the differences between two interfaces ask of a caller, in the words of a migration file.

use std::collections::BTreeSet;

use heck::ToSnakeCase;

use super::{Confidence, Difference, Entry, Interface, What};
use crate::analysis::SymbolKind;
use crate::migration::{Draft, renaming};
use crate::rules::Severity;
use crate::rules::operations::{Action, ArgumentPath, Formula, Operation, Report};
use crate::syntax::Kind;

/// A default longer than this is not worth repeating in a condition or a message.
const MAX_CONDITION: usize = 60;

/// The changes that no migration file covers yet.
#[derive(Clone, Default)]
pub struct Upgrade {
    pub renames: Vec<Detected>,
    /// They come after the renames, and so use the new names.
    pub operations: Vec<Operation>,
}

/// A rename, or a move into an object.
#[derive(Clone)]
pub struct Detected {
    kind: SymbolKind,
    pub from: String,
    pub to: String,
    pub is_accepted: bool,
}

impl Detected {
    pub fn operation(&self) -> Option<Operation> {
        renaming(self.kind, &self.from, path(&self.to))
    }
}

fn path(name: &str) -> ArgumentPath {
    ArgumentPath::of(&name.split('.').collect::<Vec<_>>())
}

impl Upgrade {
    /// A name whose rename is not accepted counts as removed, and `hint` says how to accept it.
    pub fn of(differences: &[Difference], accepts: impl Fn(&Difference) -> bool, hint: &str) -> Self {
        let mut upgrade = Self::default();
        for difference in differences.iter().filter(|difference| difference.breaking && !difference.is_covered) {
            let Difference { kind, name, what, before, .. } = difference;
            let is_unrelated = upgrade.renames.iter().any(|it| !it.is_accepted && (it.kind, &it.to) == (*kind, name));
            let report = |severity, message| Action::Report(Report { severity, message });
            let action = match what {
                What::Renamed { from, .. } => {
                    let is_accepted = accepts(difference);
                    upgrade.renames.push(Detected { kind: *kind, from: from.clone(), to: name.clone(), is_accepted });
                    let otherwise = format!("it may have become `{name}`{hint}");
                    upgrade.operations.extend((!is_accepted).then(|| removal(*kind, before, Some(otherwise))));
                    continue;
                }
                What::Removed => {
                    upgrade.operations.push(removal(*kind, before, None));
                    continue;
                }
                What::NewlyRequired => Action::Require { message: None },
                _ if is_unrelated => continue,
                What::Type { .. } if difference.changes_shape => report(
                    Severity::Error,
                    format!("`{name}` takes another kind of value; rewrite it for the new type"),
                ),
                What::Type { .. } => {
                    report(Severity::Note, format!("the type of `{name}` has changed; check the value against it"))
                }
                What::Default { from, to } => {
                    let [from, to] = [from, to].map(|default| default.as_deref().unwrap_or("null"));
                    let is_short = from.len().max(to.len()) <= MAX_CONDITION;
                    let values = if is_short { format!(" from {from} to {to}") } else { String::new() };
                    let changed = format!("the default of `{name}` has changed{values}");
                    if before.takes_null_for_default {
                        let action = report(Severity::Note, format!("null stands for the default here, and {changed}"));
                        let when = Formula::parse("seen(old == null)").ok();
                        upgrade.operations.push(Operation { path: path(name), when, action });
                    }
                    // To write one field, the object around it would have to be made up.
                    match before.written_default().filter(|_| !difference.changes_shape && !before.is_field()) {
                        Some(value) => Action::OldDefault(value),
                        None => {
                            let when = Formula::parse(&format!("!can(self.{name})")).ok();
                            let action = report(Severity::Note, changed);
                            upgrade.operations.push(Operation { path: ArgumentPath::default(), when, action });
                            continue;
                        }
                    }
                }
                _ => {
                    let report =
                        Report { severity: Severity::Note, message: format!("the output `{name}` is now sensitive") };
                    Action::Attribute { to: None, read: None, report: Some(report) }
                }
            };
            upgrade.operations.push(Operation::new(path(name), action));
        }
        upgrade
    }

    pub fn is_empty(&self) -> bool {
        self.renames.is_empty() && self.operations.is_empty()
    }

    /// Adds it to a release's file, for the module in `folder`.
    pub fn write(&self, draft: &mut Draft, folder: &str) {
        let doubt = |rename: &Detected| (!rename.is_accepted).then_some("In doubt: uncomment this if it is a rename.");
        let (moves, plain): (Vec<&Detected>, Vec<&Detected>) = self.renames.iter().partition(|it| it.to.contains('.'));
        for rename in plain {
            draft.rename(rename.kind, folder, &rename.from, &rename.to, doubt(rename));
        }
        let moves: Vec<_> = moves.into_iter().filter_map(|it| Some((it.operation()?, doubt(it)))).collect();
        let others = self.operations.iter().map(|operation| (operation, None));
        if !moves.is_empty() || !self.operations.is_empty() {
            draft.release(folder, moves.iter().map(|(operation, doubt)| (operation, *doubt)).chain(others));
        }
    }
}

/// Whether the evidence for a rename is strong.
pub fn is_convincing(difference: &Difference) -> bool {
    matches!(difference.what, What::Renamed { confidence: Confidence::High, .. })
}

/// Whether a rename can be made with no person to look at it first. A module that has two resources
/// of one type makes convincing pairs that are wrong, so the name or the description must agree too.
pub(super) fn is_beyond_doubt(difference: &Difference, new: &Interface) -> bool {
    let (old, all) = (&difference.before, new.entries(difference.kind));
    let Some(new) = new.find(difference.kind, &difference.name) else { return false };
    let words = |entry: &Entry| entry.name.to_snake_case().split('_').map(str::to_owned).collect::<BTreeSet<_>>();
    let is_named_alike = words(old).is_subset(&words(new)) || words(new).is_subset(&words(old));
    let is_described_alike = old.description.is_some()
        && old.description == new.description
        && all.iter().filter(|other| other.description == new.description).count() == 1;
    let types = old.shape.as_ref().zip(new.shape.as_ref());
    is_convincing(difference) && (is_named_alike || is_described_alike) && types.is_none_or(|(a, b)| a.ty == b.ty)
}

/// An argument can go if it only repeats the default.
fn removal(kind: SymbolKind, old: &Entry, otherwise: Option<String>) -> Operation {
    let default = old.written_default().filter(|default| default.node().text().len() <= MAX_CONDITION);
    if let Some(when) = default.and_then(|default| Formula::parse(&format!("old == {}", default.node().text())).ok()) {
        return Operation { path: path(&old.name), when: Some(when), action: Action::Remove { otherwise } };
    }
    let message = format!("the new version has no {} `{}`", kind.keyword(), old.name);
    let message = otherwise.map_or(message.clone(), |otherwise| format!("{message}; {otherwise}"));
    let report = Report { severity: Severity::Error, message };
    let action = match kind {
        SymbolKind::Output => Action::Attribute { to: None, read: None, report: Some(report) },
        _ => Action::Report(report),
    };
    Operation::new(path(&old.name), action)
}

impl Entry {
    /// Its default as code, unless that is withheld or has no form on one line.
    fn written_default(&self) -> Option<Formula> {
        let default = Formula::parse(self.default.as_ref()?).ok()?;
        let is_constant = default.node().descendants().all(|node| node.kind() != Kind::Name);
        is_constant.then_some(default)
    }
}
