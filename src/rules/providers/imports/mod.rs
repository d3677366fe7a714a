//! Writes an `import` block for a resource into each root that loads it.

mod translate;

use self::translate::Translator;
use super::{Obstacle, usage};
use crate::analysis::Index;
use crate::analysis::dialect::{FIRST_MODERN, required_versions};
use crate::rules::operations::{Formula, Instance};
use crate::syntax::{Code, Editor, Entry, Node, Place, Position};
use crate::workspace::ModuleId;
use crate::workspace::version::{self, Version};

/// More calls than this lead to one resource only in a tree that is made to have them.
const MAX_ROUTES: usize = 2000;

pub struct Import<'s, 'a> {
    /// The resource whose arguments and attributes the id is made from.
    pub origin: &'s Instance<'s, 'a>,
    /// The type of the resource to import, which has the same name.
    pub to: &'s str,
    /// Whether `count` or `for_each` repeats it, and that expression.
    pub repetition: Option<(&'s str, Code)>,
    pub id: &'s Formula,
    /// Whether the origin stays, so that the id may read its attributes.
    pub can_read_origin: bool,
}

/// A `module` block, and the module that holds it.
type Call<'a> = (ModuleId, Node<'a>);

/// The way from a root down to a module.
struct Route<'a> {
    root: ModuleId,
    calls: Vec<Call<'a>>,
}

/// Each `import` block, with the block of a root that it belongs after.
pub fn blocks<'a>(index: &Index<'a>, import: &Import<'_, 'a>) -> Result<Vec<(Node<'a>, Entry)>, Obstacle> {
    let block = import.origin.block;
    let &[module] = index.sharers(block) else {
        return Err(Obstacle::new("its file is linked into several modules", import.origin.place()));
    };
    let mut blocks = Vec::new();
    for route in routes(index, module, import.origin.place())? {
        let anchor = route.calls.first().map_or(block, |&(_, call)| call);
        check_home(index, anchor)?;
        let Some((entry, needs)) = Translator::new(index, &route, module).block(import)? else { continue };
        check_version(index, route.root, "this `import` block", &needs)?;
        blocks.push((anchor, entry));
    }
    Ok(blocks)
}

pub fn insert<'a>(editor: &mut Editor<'a>, blocks: Vec<(Node<'a>, Entry)>) {
    blocks.into_iter().for_each(|(anchor, entry)| editor.insert(anchor.parent(), Position::After(anchor), entry));
}

/// Fails unless new blocks can be put beside `block`, for its module alone.
pub fn check_home(index: &Index, block: Node) -> Result<(), Obstacle> {
    let file = index.workspace.file(block.file());
    let reason = match () {
        () if block.tree().is_json() => "it is in a JSON file",
        () if file.host.is_some() => "Terragrunt generates it",
        () if file.modules.len() > 1 => "its file is linked into several modules",
        () if file.protection.is_some() => "its file may not be changed",
        () => return Ok(()),
    };
    Err(Obstacle::new(reason, block.key().place()))
}

/// Fails if a module that `root` loads, or a version manager, rules out the Terraform that `what` needs.
pub fn check_version(index: &Index, root: ModuleId, what: &str, needs: &Version) -> Result<(), Obstacle> {
    let workspace = index.workspace;
    let loaded = usage::with_callees(index, &[root]);
    let constraints: Vec<_> = loaded.into_iter().flat_map(|module| required_versions(index, module)).collect();
    let mut too_old = constraints.iter().find(|(_, range)| range.is_below(needs)).map(|(value, _)| value.place());
    if let Some(file) = workspace.module(root).version_pin
        && let Some(pinned) = version::pinned(workspace.file(file).text())
    {
        // A pin that the code already rules out is about to be changed.
        let is_in_force = pinned >= FIRST_MODERN && constraints.iter().all(|(_, range)| range.lowest <= pinned);
        too_old = too_old.or((is_in_force && pinned < *needs).then(|| Place::start_of(file)));
    }
    let reason =
        || format!("{what} needs Terraform {}.{}, but the code is pinned to an older one", needs.major, needs.minor);
    too_old.map_or(Ok(()), |place| Err(Obstacle::new(reason(), place)))
}

/// Every way to `module`. Fails if there may be one that the tree does not show.
fn routes<'a>(index: &Index<'a>, module: ModuleId, place: Place) -> Result<Vec<Route<'a>>, Obstacle> {
    let (mut done, mut pending) = (Vec::new(), vec![Route { root: module, calls: Vec::new() }]);
    while let Some(route) = pending.pop() {
        let (top, callers) = (route.root, index.calls.to(route.root));
        let at = route.calls.first().map_or(place, |(_, call)| call.key().place());
        let refuse = |reason: &str| Err(Obstacle::new(format!("{} {reason}", index.workspace.describe(top)), at));
        if index.calls.perhaps_to(top).next().is_some() || index.unread_callers(top).next().is_some() {
            return refuse("may have a caller that cannot be followed");
        } else if done.len() + pending.len() > MAX_ROUTES
            || route.calls.iter().skip(1).any(|&(caller, _)| caller == top)
        {
            return refuse("is called in too many ways");
        } else if callers.is_empty() && usage::is_reusable(index, top) || is_only_shown(index, top) {
            return refuse("is called from outside this repository, and only a root module can import");
        } else if callers.is_empty() {
            done.push(route);
            continue;
        } else if index.is_root(top) && !usage::is_reusable(index, top) {
            return refuse("is both a root and called, and only a root can import");
        }
        for call in callers {
            let calls = [(call.caller, call.block)].into_iter().chain(route.calls.iter().copied()).collect();
            pending.push(Route { root: call.caller, calls });
        }
    }
    done.sort_by_key(|route| route.calls.iter().map(|(_, call)| call.place()).collect::<Vec<_>>());
    Ok(done)
}

/// Whether only examples and tests call a module, as they do one that is published.
fn is_only_shown(index: &Index, module: ModuleId) -> bool {
    let is_example = |module| {
        let name = index.workspace.name_of(module);
        name.split('/').any(|folder| matches!(folder, "example" | "examples" | "test" | "tests" | "wrappers"))
    };
    let callers = index.calls.to(module);
    !callers.is_empty() && !is_example(module) && callers.iter().all(|call| is_example(call.caller))
}
