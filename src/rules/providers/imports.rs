//! Writes an `import` block for a resource into each root that loads it.
//!
//! Only a root may import, so the id of a module's resource is said again in the root's own terms:
//! each variable is replaced by the argument that it gets, and each local by its value.

use std::cell::Cell;

use super::{Obstacle, usage};
use crate::analysis::dialect::{FIRST_MODERN, required_versions};
use crate::analysis::{Index, Symbol, SymbolKind, repetition, targets_in};
use crate::rules::operations::{Formula, Instance, constant, fill};
use crate::rules::snippet::Snippet;
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Editor, Entry, Node, Place, Position};
use crate::workspace::ModuleId;
use crate::workspace::version::{self, Version};

/// More calls than this lead to one resource only in a tree that is made to have them.
const MAX_ROUTES: usize = 2000;
const MAX_LENGTH: usize = 400;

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
    let reason = || format!("{what} needs Terraform {}.{}, which is ruled out", needs.major, needs.minor);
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
            return refuse("is called from outside the tree, and only a root can import");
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

/// Says code of the modules on a route in the terms of its root.
struct Translator<'r, 'i, 'a> {
    index: &'i Index<'a>,
    route: &'r Route<'a>,
    /// The module at the end of the route.
    module: ModuleId,
    /// For each call, and then for the resource: its key and its value, if it is repeated.
    instances: Vec<Option<(Code, Code)>>,
    /// How many more names it may look up, so that a circle of locals ends.
    fuel: Cell<usize>,
}

impl<'r, 'i, 'a> Translator<'r, 'i, 'a> {
    fn new(index: &'i Index<'a>, route: &'r Route<'a>, module: ModuleId) -> Self {
        Self { index, route, module, instances: Vec::new(), fuel: Cell::new(100) }
    }

    /// The block, and the first Terraform that takes it. `None` if this route makes no instance.
    fn block(mut self, import: &Import<'_, 'a>) -> Result<Option<(Entry, Version)>, Obstacle> {
        let origin = import.origin;
        let mut levels: Vec<(String, Option<(&str, Code)>, Place)> = Vec::new();
        for &(caller, call) in &self.route.calls {
            let name = call.label_name(0);
            let repeated = repetition(self.index.declarations(caller, Symbol::new(SymbolKind::Module, name)));
            let repeated = repeated.map(|argument| (argument.name(), Code::of(argument.value().peel())));
            levels.push((format!("module.{name}"), repeated, call.key().place()));
        }
        levels.push((format!("{}.{}", import.to, origin.name()), import.repetition.clone(), origin.place()));

        let (mut address, mut for_each) = (Vec::new(), None);
        for (depth, (name, repeated, place)) in levels.into_iter().enumerate() {
            let unknown = || Obstacle::new("its instances cannot be listed in the root", place);
            let instance = match repeated {
                None => None,
                Some((keyword, expression)) => {
                    let expression = self.code(depth, &expression).ok_or_else(unknown)?;
                    let count =
                        Snippet::of(&expression).and_then(|it| constant::of(it.node())).and_then(|it| it.as_u64());
                    let collection = match (keyword, count) {
                        ("count", Some(0)) => return Ok(None),
                        ("count", Some(1)) => None,
                        // OpenTofu takes a tuple here, but no list.
                        ("count", _) => Some(
                            Code::parse(&format!("[for index in range({}) : index]", expression.fitted(Slot::ELEMENT)))
                                .map_err(|_| unknown())?,
                        ),
                        _ => Some(expression),
                    };
                    match collection {
                        None => Some((Code::name("0"), Code::name("0"))),
                        Some(_) if for_each.is_some() => {
                            return Err(Obstacle::new("it is repeated at two levels", place));
                        }
                        Some(collection) => {
                            for_each = Some(collection);
                            Some((Code::name("each.key"), Code::name("each.value")))
                        }
                    }
                }
            };
            address.push(instance.iter().fold(name, |name, (key, _)| format!("{name}[{}]", key.text())));
            self.instances.push(instance);
        }

        let id =
            self.id(import).ok_or_else(|| Obstacle::new("its id cannot be worked out in the root", origin.place()))?;
        let is_literal = Snippet::of(&id).is_some_and(|id| id.node().string().is_some());
        let needs = Version::new(
            1,
            if for_each.is_some() {
                7
            } else if is_literal {
                5
            } else {
                6
            },
            0,
        );
        let arguments = for_each.map(|collection| Entry::argument("for_each", collection)).into_iter();
        let arguments =
            arguments.chain([Entry::argument("to", Code::name(&address.join("."))), Entry::argument("id", id)]);
        Ok(Some((Entry::block("import", &[], arguments), needs)))
    }

    fn id(&self, import: &Import<'_, 'a>) -> Option<Code> {
        let (origin, depth, is_lost) = (import.origin, self.route.calls.len(), Cell::new(false));
        let id = import.id.fill(&|names| {
            let ["self", name, ..] = names else { return None };
            let argument = origin.argument(name).map(Node::peel).filter(|value| value.text() != "null");
            let given = argument.and_then(|value| self.node(depth, value));
            let is_constant = given.as_ref().and_then(Snippet::of).is_some_and(|it| constant::of(it.node()).is_some());
            // A provider may choose a name that an argument leaves open, so the attribute is the surer of the two.
            let attribute = (import.can_read_origin && !is_constant).then(|| self.attribute(origin, name)).flatten();
            let value =
                if depth == 0 { attribute.or(given) } else { given.filter(|it| it.text() != "null").or(attribute) };
            is_lost.set(is_lost.get() || value.is_none());
            Some((value?, 2))
        });
        (!is_lost.get()).then_some(id)
    }

    /// An attribute of the resource as the root reads it: by itself, or through an output of one plain call.
    fn attribute(&self, origin: &Instance<'_, 'a>, name: &str) -> Option<Code> {
        let own = format!("{}.{}", origin.block.label_name(0), origin.name());
        let is_repeated = repetition(&[origin.block]).is_some();
        match (&self.route.calls[..], &self.instances[..]) {
            ([], [Some((key, _))]) if is_repeated => Some(Code::name(&format!("{own}[{}].{name}", key.text()))),
            ([], _) => Some(Code::name(&format!("{own}.{name}"))),
            ([(_, call)], [None, _]) => {
                let read = format!("{own}.{name}");
                let gives_it =
                    |output: &Node| output.value_of("value").is_some_and(|value| value.peel().text() == read);
                let output = self.index.workspace.blocks(self.module, "output").find(gives_it)?;
                Some(Code::name(&format!("module.{}.{}", call.label_name(0), output.label_name(0))))
            }
            _ => None,
        }
    }

    fn code(&self, depth: usize, code: &Code) -> Option<Code> {
        self.node(depth, Snippet::of(code)?.node())
    }

    /// An expression of the module that `depth` calls lead to, as the root would say it.
    fn node(&self, depth: usize, node: Node) -> Option<Code> {
        let code = Snippet::of(&Code::of(node.peel()))?;
        // A loop's variable might capture a name that is put inside it.
        let has_loop = targets_in(code.node()).any(|(_, target)| matches!(target, crate::analysis::Target::Loop(_)));
        let is_lost = Cell::new(false);
        let filled = fill(code.node(), &|names| {
            let meaning = self.meaning(depth, names);
            is_lost.set(is_lost.get() || meaning.is_err());
            meaning.ok().flatten().map(|code| (code, 2))
        });
        let reads_self = code.node().descendants().any(|part| part.text() == "self");
        let filled = filled.unwrap_or_else(|| Code::of(code.node()));
        (!is_lost.get() && !reads_self && !(has_loop && depth > 0) && filled.text().len() <= MAX_LENGTH)
            .then_some(filled)
    }

    /// What the first two of `names` stand for, if they need other words. An error if the root has none for them.
    fn meaning(&self, depth: usize, names: &[&str]) -> Result<Option<Code>, ()> {
        self.fuel.set(self.fuel.get().checked_sub(1).ok_or(())?);
        let module = self.route.calls.get(depth).map_or(self.module, |&(caller, _)| caller);
        let instance = || self.instances.get(depth).cloned().flatten().ok_or(());
        let found = match names {
            ["count", "index", ..] | ["each", "key", ..] => Some(instance()?.0),
            ["each", "value", ..] => Some(instance()?.1),
            ["each" | "count", ..] => None,
            _ if depth == 0 => return Ok(None),
            ["terraform", ..] | ["can()", ..] => return Ok(None),
            ["local", name, ..] => match self.index.in_force(module, Symbol::new(SymbolKind::Local, name)) {
                [local] => self.node(depth, local.value()),
                _ => None,
            },
            ["var", name, ..] => self.variable(depth, module, name),
            _ => None,
        };
        found.map(Some).ok_or(())
    }

    fn variable(&self, depth: usize, module: ModuleId, name: &str) -> Option<Code> {
        let ((caller, call), variable) = (self.route.calls[depth - 1], Symbol::new(SymbolKind::Variable, name));
        let (scope, call) = (self.index.scope(module), Symbol::new(SymbolKind::Module, call.label_name(0)));
        // Defaults that a type fills in, or that take the place of null, are not in the argument.
        let has_optionals = scope.argument(variable, "type").is_some_and(|ty| ty.text().contains("optional"));
        if has_optionals || scope.argument(variable, "sensitive").and_then(Node::boolean) == Some(true) {
            return None;
        }
        let given = self
            .index
            .scope(caller)
            .argument(call, name)
            .filter(|value| value.text() != "null" || scope.argument(variable, "nullable").is_none());
        let value = match given {
            Some(argument) => self.node(depth - 1, argument)?,
            None => Code::of(scope.argument(variable, "default")?),
        };
        let is_set = scope.argument(variable, "type").is_some_and(|ty| ty.calls("set"));
        Some(if is_set && !value.text().starts_with("toset(") { Code::call("toset", [value]) } else { value })
    }
}
