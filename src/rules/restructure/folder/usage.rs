//! Follows a path whose text changes. That is harmless if it only finds a file, and not if it is kept or taken apart.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::code::is_read_by_terragrunt;
use super::{Mover, Shift};
use crate::analysis::residue::{MARKER, Word};
use crate::analysis::{Site, Symbol, SymbolKind};
use crate::rules::restructure::{is_opened, steps_after};
use crate::syntax::{Kind, Node, Role};
use crate::workspace::{FileKind, ModuleId};

/// The functions whose result tells of the text of a path.
const DISSECTING: [&str; 10] =
    ["split", "regex", "regexall", "replace", "substr", "trimprefix", "length", "md5", "sha1", "sha256"];

/// How a path differs after the move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Drift {
    /// Its text is another.
    pub is_changed: bool,
    /// It is of a folder that moves.
    pub is_moved: bool,
    pub has_new_name: bool,
    pub has_new_parent: bool,
    /// It was mended on the belief that it starts where Terraform runs.
    pub is_relative: bool,
    /// It has gone through a variable or an output, past which strings are not mended.
    pub is_passed: bool,
}

impl Drift {
    pub const CHANGED: Self = Self {
        is_changed: true,
        is_moved: false,
        has_new_name: true,
        has_new_parent: false,
        is_relative: false,
        is_passed: false,
    };

    pub fn of_folders(shift: &Shift, folders: &[PathBuf], is_changed: bool) -> Self {
        let is_moved = folders.iter().any(|folder| shift.moves(folder));
        Self {
            is_changed,
            is_moved,
            has_new_name: folders.contains(&shift.from) && shift.from.file_name() != shift.to.file_name(),
            has_new_parent: is_moved && shift.from.parent() != shift.to.parent(),
            ..Self::CHANGED
        }
    }
}

enum Step<'a> {
    Harmless,
    To(Vec<Site<'a>>, Drift),
    Harmful(&'static str),
}

const DECIDES: &str = "the path decides a value here";
const CLIMBS: &str = "this path leads out of the folder, and cannot be updated";

impl<'a> Mover<'_, '_, 'a> {
    pub(super) fn check_usage(&mut self, path: Site<'a>, drift: Drift) {
        if !(drift.is_changed || drift.is_moved) || Word::at(self.index.workspace, path.place()).is_marked(MARKER) {
            return;
        }
        if let Some((reason, node)) = self.harm(path, drift) {
            let help = format!(
                "write out the value that it has now; or, to accept the change, put `# {MARKER}` on the line of the path"
            );
            if node.place() != path.place() {
                self.change.refuse("the move changes this path", path.place(), help.clone());
            }
            self.change.refuse(reason, node.place(), help);
        }
    }

    pub(super) fn is_only_opened(&self, path: Site<'a>, drift: Drift) -> bool {
        self.harm(path, drift).is_none()
    }

    fn harm(&self, path: Site<'a>, drift: Drift) -> Option<(&'static str, Node<'a>)> {
        let (mut pending, mut seen) = (vec![(path, drift)], FxHashSet::default());
        while let Some((site, drift)) = pending.pop() {
            if !seen.insert((site, drift)) {
                continue;
            }
            match self.step(site, drift) {
                Step::Harmless => {}
                Step::To(next, drift) => pending.extend(next.into_iter().map(|site| (site, drift))),
                Step::Harmful(reason) => return Some((reason, site.node)),
            }
        }
        None
    }

    fn step(&self, site: Site<'a>, mut drift: Drift) -> Step<'a> {
        let (node, parent) = (site.node, site.node.parent());
        let climbs = |holder: Node| {
            let mut texts = holder.descendants().filter(|part| matches!(part.kind(), Kind::String | Kind::Text));
            drift.has_new_parent && texts.any(|text| !node.span().contains(text.span()) && text.text().contains(".."))
        };
        let is_appended = || parent.tree().text()[..node.span().start()].ends_with('/');
        match parent.kind() {
            Kind::Attribute | Kind::Item if node.role() == Role::Value && is_argument(parent) => {
                return self.argument(site.at(parent), drift);
            }
            _ if node.role() == Role::Root => return Step::Harmless,
            Kind::Call { .. } if parent.calls("fileset") && climbs(parent) => return Step::Harmful(CLIMBS),
            Kind::Call { .. } if is_opened(node) || is_read_by_terragrunt(node) => return Step::Harmless,
            Kind::Call { .. } => match parent.name() {
                "abspath" => drift.is_changed |= drift.is_moved,
                "basename" if !drift.has_new_name => return Step::Harmless,
                "dirname" if drift.has_new_parent && drift.is_changed => return Step::Harmful(CLIMBS),
                "dirname" => drift.has_new_name = drift.is_changed,
                "format" | "join" if climbs(parent) => return Step::Harmful(CLIMBS),
                name if drift.is_changed && (name == "basename" || DISSECTING.contains(&name)) => {
                    return Step::Harmful(DECIDES);
                }
                _ => {}
            },
            Kind::Tuple if parent.parent().calls("join") && climbs(parent) => return Step::Harmful(CLIMBS),
            Kind::Template | Kind::Heredoc if drift.is_passed && climbs(parent) => return Step::Harmful(CLIMBS),
            Kind::Template | Kind::Heredoc if drift.is_relative && is_appended() => {
                return Step::Harmful("here it is taken from another folder");
            }
            Kind::Binary(_) | Kind::Index if drift.is_changed => return Step::Harmful(DECIDES),
            _ => {}
        }
        Step::To(vec![site.at(parent)], drift)
    }

    fn argument(&self, argument: Site<'a>, drift: Drift) -> Step<'a> {
        let (index, module, node) = (self.index, argument.module, argument.node);
        let (top, file) = (node.top_level(), index.workspace.file(node.file()));
        let passed = Drift { is_passed: true, ..drift };
        let kept = |reason| if drift.is_changed { Step::Harmful(reason) } else { Step::Harmless };
        let is_within =
            |names: &[&str]| node.ancestors().any(|outer| outer.is_entry() && names.contains(&outer.name()));
        match (file.kind, top.name()) {
            (FileKind::Test, _) => Step::Harmless,
            (FileKind::Values, _) => {
                Step::To(self.reads(module, Symbol::new(SymbolKind::Variable, top.name())), passed)
            }
            (FileKind::Settings, _) => self.terragrunt_argument(argument, drift),
            (_, "locals") => Step::To(self.reads(module, Symbol::new(SymbolKind::Local, node.name())), drift),
            (_, "variable") => {
                Step::To(self.reads(module, Symbol::new(SymbolKind::Variable, top.label_name(0))), passed)
            }
            (_, "provider" | "terraform" | "check") => Step::Harmless,
            (_, "resource") if is_within(&["provisioner", "connection", "precondition", "postcondition"]) => {
                Step::Harmless
            }
            (_, "module") if node.name() == "source" => Step::Harmless,
            (_, "module") => {
                match index.callee(module, top.label_name(0)).filter(|_| index.sets_variable(module, node)) {
                    Some(callee) => {
                        Step::To(self.reads(callee, Symbol::new(SymbolKind::Variable, node.name())), passed)
                    }
                    None => kept("the path is passed to a module outside this repository, which may store it"),
                }
            }
            (_, "data") => {
                let Some((symbol, _)) = Symbol::declared_by(top) else { return kept(DECIDES) };
                // Such an argument finds a file, and comes out again only under its own name.
                let finds_file = symbol.reads_state()
                    || ["path", "dir", "file", "source", "program"].iter().any(|word| node.name().contains(word));
                Step::To(self.reads_of(module, symbol, finds_file.then(|| node.name())), passed)
            }
            (_, "output") if index.is_root(module) => kept("the path is an output of a root module"),
            (_, "output") => {
                let through = |call: Site<'a>| {
                    self.reads_of(
                        call.module,
                        Symbol::new(SymbolKind::Module, call.node.label_name(0)),
                        Some(top.label_name(0)),
                    )
                };
                Step::To(
                    index
                        .calls
                        .to(module)
                        .iter()
                        .flat_map(|call| through(Site::new(call.caller, call.block)))
                        .collect(),
                    passed,
                )
            }
            _ => kept("the path is kept in the state, so the resource would change"),
        }
    }

    fn terragrunt_argument(&self, argument: Site<'a>, drift: Drift) -> Step<'a> {
        let (index, node, top) = (self.index, argument.node, argument.node.top_level());
        let kept = |reason| if drift.is_changed { Step::Harmful(reason) } else { Step::Harmless };
        match top.name() {
            "locals" => {
                let reads = index.units().reads(index);
                let by_name = reads.by_entry.get(&node).into_iter().flatten();
                let mut readers: Vec<Node> = by_name
                    .filter_map(|key| key.ancestors().find(|outer| outer.kind() == Kind::Traversal || outer.is_call()))
                    .collect();
                readers.extend(reads.used_whole.get(&node.parent()));
                readers.sort_by_key(|reader| reader.place());
                Step::To(readers.into_iter().map(|reader| argument.at(reader)).collect(), drift)
            }
            "inputs" => {
                let modules: Option<Vec<ModuleId>> =
                    index.units().loading(index, node.file()).map(|unit| unit.module).collect();
                let Some(modules) = modules.filter(|_| node != top) else {
                    return kept("the path is passed to a module outside this repository, which may store it");
                };
                let variable = Symbol::new(SymbolKind::Variable, node.name());
                Step::To(
                    modules.into_iter().flat_map(|module| self.reads(module, variable)).collect(),
                    Drift { is_passed: true, ..drift },
                )
            }
            "remote_state" if top.string_of("backend").is_some_and(|backend| backend == "local") => Step::Harmless,
            "remote_state" => kept("the path decides where the state is kept"),
            "generate" => kept("the path is written into generated code"),
            "terraform"
                if node.text().contains("-var=")
                    || node.text().contains("TF_VAR_")
                    || node.text().contains("-backend-config") =>
            {
                kept(DECIDES)
            }
            "terraform" | "dependency" | "dependencies" | "include" => Step::Harmless,
            _ if node.name() == "source" => Step::Harmless,
            _ => kept(DECIDES),
        }
    }

    fn reads(&self, module: ModuleId, symbol: Symbol) -> Vec<Site<'a>> {
        self.reads_of(module, symbol, None)
    }

    /// The references that may read `attribute` of `symbol`, or any of it.
    fn reads_of(&self, module: ModuleId, symbol: Symbol, attribute: Option<&str>) -> Vec<Site<'a>> {
        let mut sites = Vec::new();
        for reference in self.index.references(module, symbol) {
            let field = steps_after(reference.step).into_iter().find(|step| step.kind() == Kind::Field);
            let is_of_another = field.zip(attribute).is_some_and(|(field, attribute)| field.text() != attribute);
            let is_checked = reference.step.top_level().name() == "variable";
            let only_waits = reference.step.ancestors().any(|outer| outer.is_entry() && outer.name() == "depends_on");
            sites.extend(
                (!is_of_another && !is_checked && !only_waits).then(|| Site::new(module, reference.traversal())),
            );
        }
        sites
    }
}

/// Whether an entry is an argument of a block, or one of Terragrunt's `inputs`, and not just a part of a value.
fn is_argument(entry: Node) -> bool {
    entry.kind() == Kind::Attribute || entry.owner().is_top_level() && entry.owner().name() == "inputs"
}
