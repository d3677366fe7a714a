//! The keys that the instances have today, for each way in which the tree runs the module.

use std::cell::{Cell, RefCell};

use serde_json::Value;

use super::Counted;
use super::keys::{ELEMENT, Key};
use crate::analysis::{Assignment, Index, Origin, Site, Symbol, SymbolKind, Target, Ty, Unit};
use crate::rules::operations::constant;
use crate::rules::rename::change::Change;
use crate::rules::restructure::label_of;
use crate::rules::snippet::Snippet;
use crate::syntax::{Kind, Node, Place, Role};
use crate::workspace::{FileKind, ModuleId};

const MAX_CASES: usize = 20_000;
/// How many references one case may follow, and how deep.
const FUEL: usize = 4096;
const MAX_DEPTH: usize = 48;

const STATE_IT: &str = "set the list in a var file, or say what it is in every state with `--list '[\"a\", \"b\"]'`";

pub struct Case<'a> {
    /// The calls through which the list came, from the innermost.
    pub calls: Vec<Site<'a>>,
    pub keys: Vec<String>,
    /// Where the list is given.
    pub place: Place,
    pub is_map: bool,
    pub is_of_strings: bool,
    pub is_from_variables: bool,
}

/// What has been settled so far about one way to run the module.
#[derive(Clone, Default)]
struct Run<'a> {
    calls: Vec<Site<'a>>,
    /// Terraform is run in the module of the last call.
    is_at_root: bool,
    /// For variables of that module, the expression that gives each its value.
    settings: Vec<(&'a str, Node<'a>)>,
}

/// Why an evaluation stopped.
enum Halt<'a> {
    /// It depends on which of these is meant.
    Fork(Vec<Run<'a>>),
    Unknown(&'static str, Place),
}

struct Evaluation<'e, 'a> {
    index: &'e Index<'a>,
    module: ModuleId,
    run: &'e Run<'a>,
    halt: RefCell<Option<Halt<'a>>>,
    /// The value that was last given to a variable.
    given: Cell<Option<Place>>,
    fuel: Cell<usize>,
    depth: Cell<usize>,
}

/// `None` once it has refused.
pub fn cases<'a>(
    change: &mut Change<'_, '_, 'a>,
    counted: Counted<'a>,
    key: Option<&Key>,
    stated: Option<&Snippet>,
) -> Option<Vec<Case<'a>>> {
    let (mut pending, mut cases) = (vec![Run::default()], Vec::new());
    for _ in 0..MAX_CASES {
        let Some(run) = pending.pop() else { return (!change.is_refused()).then_some(cases) };
        let (halt, given, depth) = Default::default();
        let (index, module) = (change.index, counted.module);
        let evaluation = Evaluation { index, module, run: &run, halt, given, depth, fuel: Cell::new(FUEL) };
        let list = stated.map_or_else(|| evaluation.of(0, counted.list), |stated| constant::of(stated.node()));
        let is_map = list.as_ref().is_some_and(Value::is_object);
        let elements = match list {
            Some(Value::Array(elements)) => Some(elements),
            Some(Value::Object(items)) => Some(items.into_iter().map(|(key, _)| key.into()).collect()),
            _ => None,
        };
        let keys =
            elements.as_ref().and_then(|all| all.iter().map(|element| evaluation.key_of(element, key)).collect());
        let place = evaluation.given.get().unwrap_or(counted.list.place());
        match (evaluation.halt.take(), elements, keys) {
            (Some(Halt::Fork(runs)), ..) => pending.extend(runs.into_iter().rev()),
            (Some(Halt::Unknown(reason, place)), ..) => change.refuse(reason, place, STATE_IT),
            (None, None, _) => {
                change.refuse("the list cannot be worked out from the code", counted.list.place(), STATE_IT)
            }
            (None, Some(_), None) => change.refuse(
                "an element of this list is not a string, so it cannot be a key",
                place,
                "say how to make one, as in `--key each.value.name`",
            ),
            (None, Some(elements), Some(keys)) => cases.push(Case {
                calls: run.calls.clone(),
                keys,
                place,
                is_map,
                is_of_strings: elements.iter().all(Value::is_string),
                is_from_variables: evaluation.given.get().is_some(),
            }),
        }
    }
    change.refuse("the list has too many possible values to check", counted.list.place(), STATE_IT);
    None
}

impl<'a> Evaluation<'_, 'a> {
    fn key_of(&self, element: &Value, key: Option<&Key>) -> Option<String> {
        let value = match key {
            None => element.clone(),
            Some(key) => constant::evaluate(key.0.node(), &|node| self.in_key(element, node))?,
        };
        constant::as_text(&value).filter(|_| !value.is_f64())
    }

    fn in_key(&self, element: &Value, node: Node) -> Option<Value> {
        let base = node.find(Role::Base).unwrap_or(node);
        match base.text() {
            ELEMENT => constant::read(element.clone(), base, &|inner| self.in_key(element, inner)),
            _ => self.reference(0, node),
        }
    }

    /// `level` counts the calls between the module of `node` and that of the block.
    fn of(&self, level: usize, node: Node<'a>) -> Option<Value> {
        let is_within_limits = self.fuel.get() > 0 && self.depth.get() < MAX_DEPTH;
        if !is_within_limits {
            return self.stop(Halt::Unknown("this is too complex to evaluate", node.place()));
        }
        if self.index.workspace.file(node.file()).is_private {
            let reason = "the keys would be copied from a file that git ignores";
            return self.stop(Halt::Unknown(reason, Place::start_of(node.file())));
        }
        self.fuel.set(self.fuel.get() - 1);
        self.depth.set(self.depth.get() + 1);
        let value = constant::evaluate(node, &|inner| self.reference(level, inner));
        self.depth.set(self.depth.get() - 1);
        value
    }

    fn stop<T>(&self, halt: Halt<'a>) -> Option<T> {
        self.halt.borrow_mut().get_or_insert(halt);
        None
    }

    fn module_at(&self, level: usize) -> ModuleId {
        level.checked_sub(1).map_or(self.module, |call| self.run.calls[call].module)
    }

    fn reference(&self, level: usize, node: Node) -> Option<Value> {
        let (index, module) = (self.index, self.module_at(level));
        let reference = Target::of(node.find(Role::Base).filter(|base| base.kind() == Kind::Name)?).reference();
        let file = index.workspace.files().get(node.file().0 as usize);
        let value = match reference.map(|reference| (reference.symbol.kind, index.in_force(module, reference.symbol))) {
            _ if file.is_some_and(|file| file.kind == FileKind::Settings) => {
                let own = file?.tree().ok()?.node_at(node.span().start())?.parent();
                return self.of(level, Unit::local(own)?);
            }
            Some((SymbolKind::Local, &[local])) => self.of(level, local.value())?,
            Some((SymbolKind::Variable, &[.., block])) => self.variable(level, block)?,
            _ => {
                return self.stop(Halt::Unknown("this is not known until Terraform runs", file.map(|_| node.place())?));
            }
        };
        constant::read(value, reference?.step, &|inner| self.reference(level, inner))
    }

    fn variable(&self, level: usize, block: Node<'a>) -> Option<Value> {
        let (index, module, name) = (self.index, self.module_at(level), block.label_name(0));
        let argument = |argument| index.scope(module).argument(Symbol::new(SymbolKind::Variable, name), argument);
        let (written, level) = match self.run.calls.get(level) {
            Some(call) => {
                let label = Symbol::new(SymbolKind::Module, call.node.label_name(0));
                let passed = index.scope(call.module).argument(label, name).map(|value| (value, level + 1));
                passed.or(argument("default").map(|default| (default, level)))?
            }
            None => match self.run.settings.iter().find(|(own, _)| *own == name) {
                Some(&(_, written)) => (written, level),
                None if self.run.is_at_root => return self.stop(self.fork_on_settings(module, block)),
                None => return self.stop(self.fork_on_callers(module, block)),
            },
        };
        self.given.set(Some(written.place()));
        let mut value = self.of(level, written)?;
        if value.is_null() && argument("nullable").and_then(Node::boolean) == Some(false) {
            value = constant::of(argument("default")?)?;
        }
        converted(value, &argument("type").map_or(Ty::Any, Ty::read))
    }

    fn fork_on_callers(&self, module: ModuleId, variable: Node<'a>) -> Halt<'a> {
        let index = self.index;
        let doubtful_units = index.units().perhaps_running(module).filter_map(Unit::source);
        if let Some(caller) = index.calls.perhaps_to(module).map(|call| call.node.key()).chain(doubtful_units).next() {
            return Halt::Unknown("this may run the module too, with another list", caller.place());
        }
        if index.has_unread_caller(module) {
            return Halt::Unknown("something that cannot be read may set this", variable.key().place());
        }
        if self.run.calls.len() >= MAX_DEPTH {
            return Halt::Unknown("the calls that set this form a cycle", variable.key().place());
        }
        let through = |call| Run { calls: [&self.run.calls[..], &[call]].concat(), ..Run::default() };
        let mut runs: Vec<Run> =
            index.calls.to(module).iter().map(|call| through(Site::new(call.caller, call.block))).collect();
        let is_component = index.components().iter().any(|component| component.edge.may_reach(module));
        runs.extend((index.is_root(module) || is_component).then(|| Run { is_at_root: true, ..self.run.clone() }));
        Halt::Fork(runs)
    }

    fn fork_on_settings(&self, module: ModuleId, variable: Node<'a>) -> Halt<'a> {
        let (index, name) = (self.index, variable.label_name(0));
        let on_command_line = index.command_line_values(module, name).first().map(|setting| setting.place);
        let in_doubt = index.doubtful_sources(module, name).first().map(|source| source.entry.node.key().place());
        let mut var_files = index.workspace.members(module, FileKind::Values);
        let unread =
            var_files.find(|file| file.fault().is_some() && file.tree().is_err()).map(|file| Place::start_of(file.id));
        if let Some(place) = on_command_line.or(in_doubt).or(unread) {
            return Halt::Unknown("this may give it another value", place);
        }
        let is_set = |source: &Assignment| !matches!(source.origin, Origin::Caller | Origin::Test | Origin::Default);
        let sources = index.sources(module, name);
        let mut values: Vec<Node> =
            sources.iter().filter(|source| is_set(source)).map(|source| source.value().node).collect();
        if values.is_empty() && is_library(index, module) {
            return Halt::Unknown(
                "nothing in this repository calls the module, so any list may be given",
                variable.key().place(),
            );
        }
        let default = index.scope(module).argument(Symbol::new(SymbolKind::Variable, name), "default");
        if let Some(default) = default.filter(|_| !is_always_set(index, module, name)) {
            if let Some(required) = set_elsewhere(index, module) {
                let reason = "nothing in this repository sets this, so whatever does may set the list too";
                return Halt::Unknown(reason, label_of(required));
            }
            if values.is_empty()
                && matches!(default.kind(), Kind::Tuple | Kind::Object)
                && default.children().next().is_none()
            {
                return Halt::Unknown("only this empty default is in the tree", default.place());
            }
            values.push(default);
        }
        if values.is_empty() {
            return Halt::Unknown("nothing in this repository gives this variable a value", variable.key().place());
        }
        let with = |value| Run { settings: [&self.run.settings[..], &[(name, value)]].concat(), ..self.run.clone() };
        Halt::Fork(values.into_iter().map(with).collect())
    }
}

/// Whether a module that nothing here calls is yet meant to be called, and not to be run.
fn is_library(index: &Index, module: ModuleId) -> bool {
    let workspace = index.workspace;
    workspace.name_of(module).split(['/', '\\']).any(|folder| folder == "modules")
        && workspace.blocks(module, "provider").next().is_none()
        && index.units().running(module).next().is_none()
        && index.var_files(module).next().is_none()
        && !index.scope(module).settings().iter().any(|block| block.entry("backend").or(block.entry("cloud")).is_some())
}

/// A variable of a root module that needs a value and gets none here, which shows that it has var files elsewhere.
fn set_elsewhere<'a>(index: &Index<'a>, module: ModuleId) -> Option<Node<'a>> {
    let scope = index.scope(module);
    // A secret is kept out of the tree whatever is done with the rest.
    let is_unset = |&variable: &Symbol| {
        scope.argument(variable, "sensitive").is_none()
            && index
                .sources(module, variable.name)
                .iter()
                .all(|source| matches!(source.origin, Origin::Test | Origin::Caller))
            && index.command_line_values(module, variable.name).is_empty()
    };
    let variable = scope.symbols(SymbolKind::Variable).find(is_unset)?;
    scope.declarations(variable).first().copied()
}

/// Whether every run of a root module sets a variable, so that its default is never used.
fn is_always_set(index: &Index, module: ModuleId, name: &str) -> bool {
    let workspace = index.workspace;
    let sets_it = |body: Node| body.entry(name).is_some();
    let units: Vec<&Unit> = index.units().running(module).collect();
    if !units.is_empty() {
        return units.iter().all(|unit| unit.inputs().items.iter().any(|item| item.name() == name));
    }
    let mut automatic = workspace.module(module).members.iter().filter(|member| member.is_automatic);
    let is_example = |body: &Node| {
        workspace.file(body.file()).path.extension().is_some_and(|last| last != "tfvars" && last != "json")
    };
    let files: Vec<Node> = index.var_files(module).filter(|body| !is_example(body)).collect();
    // With a default for every variable, it can be run with no var file at all.
    let needs_a_file = || {
        index
            .scope(module)
            .symbols(SymbolKind::Variable)
            .any(|variable| index.scope(module).argument(variable, "default").is_none())
    };
    automatic.any(|member| workspace.file(member.file).tree().is_ok_and(|tree| sets_it(tree.root())))
        || !files.is_empty() && files.into_iter().all(sets_it) && needs_a_file()
}

/// `None` where the conversion is not certain to the letter.
fn converted(value: Value, ty: &Ty) -> Option<Value> {
    Some(match (value, ty) {
        (value @ (Value::Number(_) | Value::Bool(_)), Ty::String) => constant::as_text(&value)?.into(),
        (Value::String(text), Ty::Number | Ty::Bool) => {
            serde_json::from_str(&text).ok().filter(|_| ty.spells(&text))?
        }
        (Value::Array(elements), Ty::List(element) | Ty::Set(element)) => {
            let elements = elements.into_iter().map(|value| converted(value, element)).collect::<Option<Vec<_>>>()?;
            if matches!(ty, Ty::Set(_)) { constant::as_set(&elements)? } else { elements.into() }
        }
        (Value::Object(items), Ty::Map(_) | Ty::Object(_)) => {
            // A null takes the default of `optional`, so it is left out as unknown.
            let kept = items
                .into_iter()
                .filter(|(key, value)| ty.field(key).is_some() && (ty.element().is_some() || !value.is_null()));
            Value::Object(
                kept.map(|(key, value)| Some((key.clone(), converted(value, ty.field(&key)?)?)))
                    .collect::<Option<_>>()?,
            )
        }
        (value, _) => value,
    })
}
