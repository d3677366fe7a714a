//! Gives a constraint to a root that has none.

use super::{Destination, usage};
use crate::analysis::Index;
use crate::syntax::{Code, Editor, Entry, Kind, Node, Position};
use crate::workspace::{FileKind, ModuleId};

pub struct Pin<'t> {
    pub destination: &'t Destination,
    pub constraint: String,
}

impl<'t> Pin<'t> {
    /// A reusable module says only what it needs, and leaves the upper bound to its callers.
    pub fn new(index: &Index, module: ModuleId, destination: &'t Destination) -> Self {
        let to = &destination.to;
        let constraint = match (&to.constraint, usage::is_reusable(index, module)) {
            (Some(given), false) => given.text().to_owned(),
            (None, false) => format!("~> {}.{}", to.version.major, to.version.minor),
            (_, true) => format!(">= {}.{}", to.version.major, to.version.minor),
        };
        Self { destination, constraint }
    }
}

/// Writes `pins` into a module's `required_providers`. `None` if it has no file that could hold them.
pub fn write<'a>(index: &Index<'a>, module: ModuleId, pins: &[Pin], editor: &mut Editor<'a>) -> Option<()> {
    let (workspace, listed) = (index.workspace, usage::listed(index, module));
    let mut entries = Vec::new();
    for Pin { destination, constraint } in pins {
        let (names, version) = (usage::local_names(index, module, &destination.source), Code::string(constraint));
        match listed.iter().find(|entry| names.contains(&entry.name())) {
            Some(entry) if matches!(entry.value().kind(), Kind::Object | Kind::Body) => {
                editor.set(entry.value(), "version", version);
            }
            _ => {
                let fields = [("source", Code::string(&destination.address)), ("version", version)];
                entries.push(Entry::argument(
                    names.first()?,
                    Code::object(fields.map(|(key, value)| Entry::argument(key, value))),
                ));
            }
        }
    }
    if entries.is_empty() {
        return Some(());
    }
    let settings = index.scope(module).settings().iter().copied();
    let mut settings = settings.filter(|block| !workspace.is_override(module, block.file()));
    // A module may have only one `required_providers` block.
    if let Some(listing) = settings.clone().find_map(|block| block.entry("required_providers")) {
        entries.into_iter().for_each(|entry| editor.insert(listing, Position::Last, entry));
        return Some(());
    }
    let is_own = |node: &Node| {
        let file = workspace.file(node.file());
        file.modules.len() == 1 && file.host.is_none() && !workspace.is_override(module, file.id)
    };
    let listing = Entry::block("required_providers", &[], entries);
    if let Some(block) = settings.find(is_own) {
        editor.insert(block, Position::Usual, listing);
        return Some(());
    }
    let fitness = |root: &Node| {
        let is_named = |name| workspace.file(root.file()).is_named(name);
        (!root.tree().is_json(), is_named("versions.tf"), root.entry("provider").is_some(), is_named("main.tf"))
    };
    let home = workspace.trees(module, FileKind::Config).map(|tree| tree.root()).filter(is_own).max_by_key(fitness)?;
    let position = home.entry("provider").map_or(Position::Last, Position::Before);
    editor.insert(home, position, Entry::block("terraform", &[], [listing]));
    Some(())
}
