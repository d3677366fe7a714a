//! Only a root may import, so the id of a module's resource is said again in the root's own terms:
//! each variable is replaced by the argument that it gets, and each local by its value.

use std::cell::Cell;

use super::{Import, Route};
use crate::analysis::{Index, Symbol, SymbolKind, Target, repetition, targets_in};
use crate::rules::operations::{Instance, constant, fill};
use crate::rules::providers::Obstacle;
use crate::rules::snippet::Snippet;
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Entry, Node, Place};
use crate::workspace::ModuleId;
use crate::workspace::version::Version;

/// No person would write a longer id.
const MAX_LENGTH: usize = 400;

/// One part of an address: a call, or the resource.
struct Level<'s> {
    name: String,
    /// `count` or `for_each`, and its value.
    repeated: Option<(&'s str, Code)>,
    place: Place,
}

enum Instances {
    None,
    /// It is not repeated.
    Plain,
    /// Its `count` is 1.
    First,
    /// One for each element of a collection.
    Each(Code),
}

/// Says code of the modules on a route in the terms of its root.
pub struct Translator<'r, 'i, 'a> {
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
    pub fn new(index: &'i Index<'a>, route: &'r Route<'a>, module: ModuleId) -> Self {
        Self { index, route, module, instances: Vec::new(), fuel: Cell::new(100) }
    }

    /// The block, and the first Terraform that takes it. `None` if this route makes no instance.
    pub fn block(mut self, import: &Import<'_, 'a>) -> Result<Option<(Entry, Version)>, Obstacle> {
        let (origin, mut address) = (import.origin, Vec::new());
        let mut levels = Vec::new();
        for &(caller, call) in &self.route.calls {
            let name = call.label_name(0);
            let repeated = repetition(self.index.declarations(caller, Symbol::new(SymbolKind::Module, name)));
            let repeated = repeated.map(|argument| (argument.name(), Code::of(argument.value().peel())));
            levels.push(Level { name: format!("module.{name}"), repeated, place: call.key().place() });
        }
        let name = format!("{}.{}", import.to, origin.name());
        levels.push(Level { name, repeated: import.repetition.clone(), place: origin.place() });

        let mut for_each = None;
        for level in levels {
            let instance = match self.instances_of(&level)? {
                Instances::None => return Ok(None),
                Instances::Plain => None,
                Instances::First => Some((Code::name("0"), Code::name("0"))),
                Instances::Each(collection) => {
                    if for_each.replace(collection).is_some() {
                        return Err(Obstacle::new("it is repeated at two levels", level.place));
                    }
                    Some((Code::name("each.key"), Code::name("each.value")))
                }
            };
            address.push(instance.iter().fold(level.name, |name, (key, _)| format!("{name}[{}]", key.text())));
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

    /// The instances of the next level, once those of the levels above are known.
    fn instances_of(&self, level: &Level) -> Result<Instances, Obstacle> {
        let Some((keyword, expression)) = &level.repeated else { return Ok(Instances::Plain) };
        let unknown = || Obstacle::new("its instances cannot be listed in the root module", level.place);
        let expression = self.code(self.instances.len(), expression).ok_or_else(unknown)?;
        let count = Snippet::of(&expression).and_then(|it| constant::of(it.node())).and_then(|it| it.as_u64());
        Ok(match (*keyword, count) {
            ("count", Some(0)) => Instances::None,
            ("count", Some(1)) => Instances::First,
            // OpenTofu takes a tuple here, but no list.
            ("count", _) => {
                let indexes = format!("[for index in range({}) : index]", expression.fitted(Slot::ELEMENT));
                Instances::Each(Code::parse(&indexes).map_err(|_| unknown())?)
            }
            _ => Instances::Each(expression),
        })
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
        let has_loop = targets_in(code.node()).any(|(_, target)| matches!(target, Target::Loop(_)));
        let is_lost = Cell::new(false);
        let filled = fill(code.node(), &|names| {
            let meaning = self.meaning(depth, names);
            is_lost.set(is_lost.get() || meaning.is_err());
            meaning.ok().flatten().map(|code| (code, 2))
        });
        let reads_self = code.node().descendants().any(|part| part.text() == "self");
        let filled = filled.unwrap_or_else(|| Code::of(code.node()));
        let is_unfit = reads_self || has_loop && depth > 0 || filled.text().len() > MAX_LENGTH;
        (!is_lost.get() && !is_unfit).then_some(filled)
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
