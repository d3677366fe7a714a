//! A module's interface, and how it has changed between two versions.

mod changes;
mod renames;
mod routes;
mod upgrade;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::Serialize;

pub use changes::{Difference, What, compare, version_step};
pub use renames::Confidence;
pub use routes::Releases;
pub use upgrade::{Upgrade, is_convincing};

use crate::analysis::{Effect, Flow, Goal, Index, Knowledge, Origin, Site, Step, Symbol, SymbolKind, Ty, targets_in};
use crate::syntax::{Kind, Node, layout};
use crate::workspace::{Commit, Git, GitError, ModuleId, Workspace};

/// Stands for an output's name in what it reads, since a submodule's output is often renamed with it.
const OWN_NAME: &str = "\0";

#[derive(Clone, Debug, Default, Serialize)]
pub struct Interface {
    pub variables: Vec<Entry>,
    pub outputs: Vec<Entry>,
    /// There is no module in the folder.
    #[serde(skip)]
    is_absent: bool,
    /// By name: where a variable is in its list, and where an output is.
    #[serde(skip)]
    positions: [FxHashMap<String, usize>; 2],
}

/// A variable or an output.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Entry {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: Option<String>,
    /// As it is written, on one line. A sensitive default is withheld.
    pub default: Option<String>,
    pub required: bool,
    pub sensitive: bool,
    pub description: Option<String>,
    /// The folders and var files that set the variable, or read the output.
    pub used_by: Vec<String>,
    /// A variable that the module never reads, or an output that nothing in the tree reads.
    pub unused: bool,
    /// The default or the output's value, without layout or comments.
    #[serde(skip)]
    code: Option<String>,
    /// The arguments that a variable's value goes into, by names that a rename does not change.
    #[serde(skip)]
    destinations: BTreeSet<String>,
    /// The attributes that an output's value reads.
    #[serde(skip)]
    attributes: BTreeSet<String>,
    #[serde(skip)]
    shape: Option<Shape>,
    /// The fields of an object, each named `variable.field`. A variable may have moved into one.
    #[serde(skip)]
    fields: Vec<Entry>,
    /// The `optional` fields of its type, at any depth and named in the same way, with their defaults.
    #[serde(skip)]
    optional_fields: Vec<Entry>,
    /// A caller that passes null gets the default.
    #[serde(skip)]
    takes_null_for_default: bool,
}

/// A type, with the fields that callers may leave out.
#[derive(Clone, Debug)]
struct Shape {
    ty: Ty,
    optional: BTreeSet<String>,
}

/// A version of a module that cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum InterfaceError {
    /// Git could not supply it.
    #[error(transparent)]
    Git(#[from] GitError),
    /// One of its files does not parse.
    #[error("{} cannot be read: {}; {}", .0.display(), .1, .1.next_step())]
    Unreadable(PathBuf, crate::workspace::Fault),
}

impl Interface {
    pub fn of(index: &Index, module: ModuleId) -> Result<Self, InterfaceError> {
        let files = index.workspace.members(module, crate::workspace::FileKind::Config);
        if let Some((file, fault)) = files.into_iter().find_map(|file| Some((file, file.tree().err()?))) {
            return Err(InterfaceError::Unreadable(file.path.clone(), fault.clone()));
        }
        let entries =
            |kind| index.scope(module).symbols(kind).map(|symbol| Entry::read(index, module, symbol)).collect();
        let (variables, outputs): (Vec<Entry>, Vec<Entry>) =
            (entries(SymbolKind::Variable), entries(SymbolKind::Output));
        let positions =
            [&variables, &outputs].map(|entries| entries.iter().map(|entry| entry.name.clone()).zip(0..).collect());
        Ok(Self { variables, outputs, is_absent: false, positions })
    }

    /// The interface of `folder` at a commit; empty if there was no module.
    pub fn at(git: &Git, commit: &Commit, folder: &Path) -> Result<Self, InterfaceError> {
        let files =
            git.files(commit, folder, |name| [".tf", ".tofu", ".tf.json"].iter().any(|suffix| name.ends_with(suffix)))?;
        let (workspace, knowledge) = (Workspace::of_texts(PathBuf::new(), files), Knowledge::default());
        workspace.modules().first().map_or_else(
            || Ok(Self { is_absent: true, ..Self::default() }),
            |module| Self::of(&Index::new(&workspace, &knowledge), module.id),
        )
    }

    pub fn entries(&self, kind: SymbolKind) -> &[Entry] {
        if kind == SymbolKind::Variable { &self.variables } else { &self.outputs }
    }

    pub fn find(&self, kind: SymbolKind, name: &str) -> Option<&Entry> {
        self.entries(kind).get(*self.positions[usize::from(kind != SymbolKind::Variable)].get(name)?)
    }

    /// Fills in who uses each entry.
    pub fn with_users(mut self, index: &Index, module: ModuleId) -> Self {
        let workspace = index.workspace;
        let tidy = |mut users: Vec<String>| {
            users.sort();
            users.dedup();
            users
        };
        for entry in &mut self.variables {
            let Some(symbol) = index.scope(module).find(SymbolKind::Variable, &entry.name) else { continue };
            let sources = index.sources(module, symbol.name).iter().filter(|source| source.origin != Origin::Default);
            let user = |source: &crate::analysis::Assignment| match source.origin {
                Origin::Caller => workspace.name_of(source.entry.module),
                _ => workspace.relative(&workspace.file(source.entry.node.file()).path),
            };
            entry.used_by = tidy(sources.map(user).collect());
        }
        let calls = index.calls.to(module).iter().map(|call| Site::new(call.caller, call.block));
        let readers = index.states().readers_of(module).map(|reader| Site::new(reader.module, reader.block));
        let mut uses = Flow::new(index, Goal::Keys).uses_of_outputs(calls.chain(readers));
        let dependencies = index.units().reads(index).dependencies.iter();
        for dependency in dependencies.filter(|dependency| dependency.edge.known() == Some(module)) {
            uses.extend(crate::rules::rename::terragrunt::reads(index, dependency));
        }
        for component in index.components().iter().filter(|component| component.edge.known() == Some(module)) {
            uses.extend(component.uses(index));
        }
        for entry in &mut self.outputs {
            // A use of the whole module reads every output.
            let reads = |effect: &Effect| match effect {
                Effect::Entered(Step::Field(name)) => *name == entry.name,
                other => {
                    !matches!(other, Effect::NullChecked | Effect::Measured | Effect::Unified(_) | Effect::Repeats)
                }
            };
            let tests = index
                .scope(module)
                .find(SymbolKind::Output, &entry.name)
                .into_iter()
                .flat_map(|symbol| index.references(module, symbol))
                .map(|reference| reference.step);
            let nodes = uses.iter().filter(|found| reads(&found.effect)).map(|found| found.site.node).chain(tests);
            entry.used_by = tidy(nodes.map(|node| workspace.relative(workspace.file(node.file()).dir())).collect());
            entry.unused = entry.used_by.is_empty();
        }
        self
    }
}

impl Entry {
    fn read<'a>(index: &Index<'a>, module: ModuleId, symbol: Symbol<'a>) -> Self {
        let argument = |name| index.scope(module).argument(symbol, name);
        let is_private = |node: &Node| index.workspace.file(node.file()).is_private;
        let sensitive = argument("sensitive").and_then(Node::boolean) == Some(true);
        let default = argument("default");
        let references = index
            .references(module, symbol)
            .iter()
            .filter(|reference| !index.declarations(module, symbol).contains(&reference.step.top_level()));
        let destinations: BTreeSet<String> = references.clone().map(|reference| destination(reference.step)).collect();
        let field = |(name, ty): (String, Ty)| {
            let reads = |step: &Node| {
                step.later_siblings().next().and_then(Node::step_key).is_some_and(|key| key.name() == name)
            };
            Self {
                name: format!("{}.{name}", symbol.name),
                destinations: references
                    .clone()
                    .map(|reference| reference.step)
                    .filter(reads)
                    .map(destination)
                    .collect(),
                shape: Some(Shape { ty, optional: BTreeSet::new() }),
                ..Self::default()
            }
        };
        let fields = match argument("type").map(Ty::read) {
            Some(Ty::Object(fields)) => fields.into_iter().map(field).collect(),
            _ => Vec::new(),
        };
        let read = argument("value").into_iter().flat_map(targets_in).filter_map(|(_, target)| target.reference());
        let attributes = read
            .map(|reference| {
                reference
                    .step
                    .later_siblings()
                    .filter_map(Node::step_key)
                    .last()
                    .unwrap_or(reference.word())
                    .name()
                    .replace(symbol.name, OWN_NAME)
            })
            .collect();
        let optional = |ty| optional_items(ty).map(|field| field.name().to_owned()).collect();
        let shown = |default: Node| {
            if sensitive || is_private(&default) { "(withheld)".to_owned() } else { layout::on_one_line(default) }
        };
        let optional_field = |field: Node| {
            let mut names: Vec<&str> = field.ancestors().filter(|it| it.kind() == Kind::Item).map(Node::name).collect();
            names.push(symbol.name);
            names.reverse();
            let default = field.value().arguments().nth(1);
            Self {
                name: names.join("."),
                default: Some(default.map_or_else(|| "null".to_owned(), shown)),
                code: Some(default.map_or_else(|| "null".to_owned(), comparable)),
                ..Self::default()
            }
        };
        Self {
            name: symbol.name.to_owned(),
            ty: argument("type").map(layout::on_one_line),
            default: default.map(shown),
            required: symbol.kind == SymbolKind::Variable && default.is_none(),
            sensitive,
            description: argument("description")
                .filter(|node| !is_private(node))
                .map(|text| text.string().map_or_else(|| heredoc_text(text), Into::into)),
            used_by: Vec::new(),
            unused: symbol.kind == SymbolKind::Variable && destinations.is_empty(),
            code: default.or(argument("value")).map(comparable),
            destinations,
            attributes,
            fields,
            optional_fields: argument("type").into_iter().flat_map(optional_items).map(optional_field).collect(),
            takes_null_for_default: argument("nullable").and_then(Node::boolean) == Some(false),
            shape: argument("type").map(|ty| Shape { ty: Ty::read(ty), optional: optional(ty) }),
        }
    }
}

/// The `a = optional(...)` items of a type.
fn optional_items(ty: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    ty.descendants().filter(|node| node.kind() == Kind::Item && node.value().calls("optional"))
}

/// Code without its layout and comments.
fn comparable(code: Node) -> String {
    layout::normalized(code.peel()).replace("\r\n", "\n")
}

fn heredoc_text(heredoc: Node) -> String {
    let lines: Vec<&str> = heredoc.text().lines().map(str::trim).collect();
    lines.get(1..lines.len().saturating_sub(1)).unwrap_or_default().join(" ")
}

/// The argument that a reference is in, such as `aws_vpc.tags`. Names that the module chose are
/// left out where a type can stand for them.
fn destination(reference: Node) -> String {
    let entries = reference
        .ancestors()
        .filter(|node| matches!(node.kind(), Kind::Attribute | Kind::Block) && node.name() != "content");
    let mut names: Vec<&str> = entries.map(|entry| entry.label(0).unwrap_or(entry).name()).collect();
    names.reverse();
    names.join(".")
}
