//! Moves the calls of a published module to another version, with the renames in between.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::rename::change::Change;
use super::rename::keys::{Key, first_read};
use super::rename::terragrunt;
use super::{Finding, Proposal, Rule, Severity};
use crate::analysis::{Flow, Goal, Index, Site, Symbol, SymbolKind, Values};
use crate::syntax::{Edit, Node, Place, Span};
use crate::workspace::version::{self, Range, Version};
use crate::workspace::{FileKind, ModuleId, Source, Unit};

pub static RULE: Rule =
    Rule { name: "bump", summary: "A call of a published module at another version", ..Rule::DEFAULT };

/// A `module` block or a Terragrunt unit that uses the module.
pub struct Caller<'a> {
    /// The value of `source`.
    source: Node<'a>,
    /// For a `module` block, the modules that have it, and its name.
    block: Option<(Vec<ModuleId>, &'a str)>,
    pub subfolder: String,
    pin: Option<Pin<'a>>,
}

/// Where a caller's version is written.
struct Pin<'a> {
    node: Node<'a>,
    span: Span,
    is_ref: bool,
}

/// What lies between one version of the module and the new one.
#[derive(Default)]
pub struct Route {
    /// The old and the new name, of variables and of outputs.
    pub variables: Vec<(String, String)>,
    pub outputs: Vec<(String, String)>,
    /// The new version's interface, if a clone is at hand.
    pub target: Option<Destination>,
}

#[derive(Default)]
pub struct Destination {
    /// The tag, as the repository spells it.
    pub tag: String,
    /// Each variable, and whether it is required.
    pub variables: BTreeMap<String, bool>,
    pub outputs: Vec<String>,
    /// The variables whose default has changed, by their new names.
    pub changed_defaults: Vec<String>,
}

pub fn callers<'a>(index: &Index<'a>, wanted: &Source) -> Vec<Caller<'a>> {
    let workspace = index.workspace;
    let matching = |address: &str| {
        Source::parse(address).filter(|source| {
            source.repository == wanted.repository
                && (wanted.subfolder.is_empty() || source.subfolder == wanted.subfolder)
        })
    };
    let pin_in = |node: Node<'a>, address: &str, source: &Source| {
        let pin = source.pin.clone()?;
        let start = node.span().start() + node.text().rfind(&format!("={}", &address[pin.clone()]))? + 1;
        Some(Pin { node, span: Span::new(start, start + pin.len()), is_ref: true })
    };
    let files = workspace
        .files()
        .par_iter()
        .filter(|file| file.kind == FileKind::Config && file.is_selected && file.mentions("module"));
    let blocks =
        files.flat_map_iter(|file| file.tree().into_iter().flat_map(|tree| tree.root().entries_named("module")));
    let from_block = |block: Node<'a>| {
        let (node, name, modules) = (block.value_of("source")?, block.label(0)?.name(), index.sharers(block));
        let source = matching(node.name())?;
        let constraint = || {
            index.scope(modules[0]).argument(Symbol::new(SymbolKind::Module, name), "version").map(|node| Pin {
                node,
                span: node.name_span(),
                is_ref: false,
            })
        };
        let pin = if source.is_registry { constraint() } else { pin_in(node, node.name(), &source) };
        Some(Caller { source: node, block: Some((modules.to_vec(), name)), subfolder: source.subfolder, pin })
    };
    let mut callers: Vec<Caller> = blocks.filter_map(from_block).collect();
    for unit in index.units().all.iter().filter(|unit| unit.file.is_selected) {
        let Some((node, address)) = unit.source().map(|node| (node, unit.pattern(node))) else { continue };
        if let Some(source) = matching(&address).filter(|_| {
            callers.iter().rev().take_while(|caller| caller.block.is_none()).all(|caller| caller.source != node)
        }) {
            callers.push(Caller {
                source: node,
                block: None,
                pin: pin_in(node, &address, &source),
                subfolder: source.subfolder,
            });
        }
    }
    callers
}

impl<'a> Caller<'a> {
    pub fn place(&self) -> Place {
        self.pin.as_ref().map_or(self.source.place(), |pin| Place { file: pin.node.file(), span: pin.span })
    }

    pub fn pinned(&self) -> Option<&'a str> {
        self.pin.as_ref().map(|pin| pin.span.of(pin.node.tree().text()))
    }

    /// The versions that the caller may be at, if they are few enough to know which renames it needs.
    pub fn versions(&self) -> Option<Range> {
        // A commit hash may be all digits.
        let range = Range::parse(self.pinned().filter(|text| {
            text.contains('.') || !self.pin.as_ref().is_some_and(|pin| pin.is_ref) || text.len() < 5
        })?)?;
        let next_major = Version::new(range.lowest.major.saturating_add(1), 0, 0);
        range.is_below(&next_major).then_some(range)
    }

    pub fn left(&self, reason: &str, help: &'static str) -> Proposal {
        Finding::new(&RULE, Severity::Error, self.place(), format!("{} is left at its version: {reason}", self.name()))
            .help(help)
            .into()
    }

    fn name(&self) -> String {
        self.block.as_ref().map_or("this unit".to_owned(), |(_, name)| format!("module `{name}`"))
    }

    /// `None` if the caller is at `to` already.
    pub fn bump(&self, index: &Index<'a>, to: &Version, route: &Route) -> Option<Proposal> {
        let (pin, current) = (self.pin.as_ref()?, self.pinned()?);
        let new = match &route.target {
            Some(target)
                if pin.is_ref && !Source::parse(self.source.name()).is_some_and(|source| source.is_registry) =>
            {
                target.tag.clone()
            }
            _ => restyle(current, to),
        };
        if new == current {
            return None;
        }
        let values = Values::new(index);
        let mut change = Change::new(&values);
        change.edits.push((pin.node.file(), Edit::replace(pin.span, new.clone())));
        match &self.block {
            Some((modules, name)) => {
                modules.iter().for_each(|&module| self.module_block(&mut change, module, name, route))
            }
            None => self.units(&mut change, route),
        }
        Some(match change.finish() {
            Ok((fix, remarks)) => Proposal {
                remarks,
                ..Proposal::new(&RULE, self.place(), format!("move {} from {current} to {new}", self.name()), fix)
            },
            Err(refusal) => {
                refusal.into_finding(&RULE, self.place(), format!("{} is left at {current}", self.name())).into()
            }
        })
    }

    fn module_block(&self, change: &mut Change<'_, '_, 'a>, module: ModuleId, name: &'a str, route: &Route) {
        let index = change.index;
        let blocks = index.declarations(module, Symbol::new(SymbolKind::Module, name));
        let arguments: Vec<Node> = blocks
            .iter()
            .flat_map(|block| block.entries())
            .filter(|&entry| index.sets_variable(module, entry))
            .collect();
        for (from, to) in &route.variables {
            arguments
                .iter()
                .filter(|argument| argument.name() == from)
                .for_each(|&argument| change.key(Site::new(module, argument), to));
        }
        self.check_variables(change, &arguments, true, route);
        if route.outputs.is_empty() && route.target.is_none() {
            return;
        }
        if index.is_broken(module) {
            change.refuse("a file of the calling module cannot be read", self.place(), "mend that file first");
        }
        let uses = Flow::new(index, Goal::Keys).uses_of_outputs([Site::new(module, blocks[0])]);
        for (from, to) in &route.outputs {
            change.rename_key(
                &uses,
                &Key { from, to, is_the_object: &|value| value.published_call() == Some(blocks[0]) },
            );
        }
        let Some(target) = &route.target else { return };
        let renamed: FxHashMap<&str, &str> = route.outputs.iter().map(|(from, to)| (&**from, &**to)).collect();
        for found in &uses {
            let name = found.site.node.name();
            if first_read(std::slice::from_ref(found), name).is_some()
                && !target.outputs.iter().any(|output| output == renamed.get(name).unwrap_or(&name))
            {
                change.refuse(
                    format!("the new version has no output `{name}`"),
                    found.site.place(),
                    "stop reading it, then bump again",
                );
            }
        }
    }

    fn units(&self, change: &mut Change<'_, '_, 'a>, route: &Route) {
        let index = change.index;
        let is_ours = |unit: &Unit<'a>| unit.source() == Some(self.source);
        for (from, to) in &route.variables {
            terragrunt::inputs(change, &is_ours, from, to);
        }
        for (from, to) in &route.outputs {
            let readers = terragrunt::dependents(change, &is_ours, &Key { from, to, is_the_object: &|_| true });
            if !readers.is_empty() {
                let message =
                    format!("`{to}` is read through this unit's state, which has `{from}` until it is applied");
                change.remarks.push(
                    Finding::new(&RULE, Severity::Note, self.place(), message)
                        .help(format!("apply it before {}", readers.join(", "))),
                );
            }
        }
        for unit in index.units().all.iter().filter(|unit| is_ours(unit)) {
            let inputs = unit.inputs();
            // Terraform ignores inputs that it does not declare, and included files share many.
            let is_own = |item: &Node| {
                item.file() == unit.file.id
                    || route.target.as_ref().is_some_and(|target| target.variables.contains_key(item.name()))
                    || route.variables.iter().any(|(from, _)| from == item.name())
            };
            self.check_variables(
                change,
                &inputs.items.into_iter().filter(is_own).collect::<Vec<_>>(),
                inputs.opaque.is_empty(),
                route,
            );
        }
    }

    /// Checks `arguments`, which are all of them if `are_complete`, against the new version.
    fn check_variables(
        &self,
        change: &mut Change<'_, '_, 'a>,
        arguments: &[Node<'a>],
        are_complete: bool,
        route: &Route,
    ) {
        let Some(target) = &route.target else { return };
        let new_name = |argument: &Node<'a>| {
            route
                .variables
                .iter()
                .find(|(from, _)| from == argument.name())
                .map_or(argument.name().to_owned(), |(_, to)| to.clone())
        };
        let passed: Vec<String> = arguments.iter().map(new_name).collect();
        for (argument, name) in arguments.iter().zip(&passed).filter(|(_, name)| !target.variables.contains_key(*name))
        {
            change.refuse(
                format!("the new version has no variable `{name}`"),
                argument.key().place(),
                "remove or replace the argument, then bump again",
            );
        }
        let missing: Vec<String> = target
            .variables
            .iter()
            .filter(|&(name, &is_required)| is_required && are_complete && !passed.contains(name))
            .map(|(name, _)| format!("`{name}`"))
            .collect();
        if !missing.is_empty() {
            change.refuse(
                format!("the new version requires {}", missing.join(", ")),
                self.source.place(),
                "add what is required as you change the version by hand",
            );
        }
        let relied_on: Vec<String> = target
            .changed_defaults
            .iter()
            .filter(|name| !passed.contains(name))
            .map(|name| format!("`{name}`"))
            .collect();
        if !relied_on.is_empty() {
            let message = format!("{} relies on defaults that have changed: {}", self.name(), relied_on.join(", "));
            change.remarks.push(
                Finding::new(&RULE, Severity::Note, self.place(), message).help("pass the old values to keep them"),
            );
        }
    }
}

/// `to`, written as `current` is: with the same operators, `v` and, after `~>`, precision.
fn restyle(current: &str, to: &Version) -> String {
    let clause = |clause: &str| {
        let (operator, number) = version::split_operator(clause);
        let prefix = if number.starts_with('v') { "v" } else { "" };
        let dots = number.matches('.').count();
        let version = match operator.trim() {
            "!=" => return clause.to_owned(),
            "<" => [to.major.saturating_add(1).to_string(), "0".to_owned(), "0".to_owned()][..=dots.min(2)].join("."),
            "~>" if dots == 1 => format!("{}.{}", to.major, to.minor),
            _ => to.to_string(),
        };
        format!("{operator}{prefix}{version}")
    };
    current.split(',').map(clause).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constraints_keep_their_style() {
        let styles = [
            ("1.4.0", "2.3.1"),
            ("v1.4.0", "v2.3.1"),
            ("~> 1.4", "~> 2.3"),
            ("~>1.4.0", "~>2.3.1"),
            (">= 1.4, < 2.0", ">= 2.3.1, < 3.0"),
        ];
        for (current, expected) in styles {
            assert_eq!(restyle(current, &Version::new(2, 3, 1)), expected);
        }
    }
}
