//! The values of references, and of the steps that read into them.

use super::value::{ANY_KEY, Contents};
use super::{Kinds, Traits, Value, Values, string_traits};
use crate::analysis::{Assignment, Origin, Site, States, Symbol, SymbolKind, Target, Ty, Unit, repetition};
use crate::syntax::{Kind, Node, Role};
use crate::workspace::{FileKind, Member, ModuleId};

/// How many stacks a value is followed back through. Each stack is analysed apart, so that a whole chain
/// would be followed again for every link.
const MAX_STATES: usize = 16;

/// Whether `name` belongs to a remote-state data source itself. In 0.11 any other name was an output.
pub fn is_state_argument(name: &str) -> bool {
    matches!(name, "backend" | "config" | "defaults" | "workspace")
}

impl<'a> Values<'_, 'a> {
    /// What a step of a traversal is applied to.
    pub fn before_step(&self, step: Site<'a>) -> Value<'a> {
        let value = self.traversal(step.at(step.node.parent()), Some(step.node));
        let earlier = step.node.parent().all(Role::Step).take_while(|&earlier| earlier != step.node);
        let mut splats = 0;
        for earlier in earlier.chain([step.node]) {
            match earlier.kind() {
                Kind::Splat | Kind::LegacySplat if earlier != step.node => splats += 1,
                Kind::Index if earlier.ends_legacy_splat() => splats -= 1,
                _ => {}
            }
        }
        (0..splats).fold(value, |value, _| value.element())
    }

    /// The value of a name or traversal, up to the step `until`.
    pub(super) fn traversal(&self, site: Site<'a>, until: Option<Node<'a>>) -> Value<'a> {
        let base = site.node.find(Role::Base).unwrap_or(site.node);
        let (mut value, last_read) = match base.kind() {
            Kind::Name => self.named(site.at(base)),
            _ => (self.of(site.at(base)), base),
        };
        // The `net` of `module.net` is part of a name, and is applied to no value.
        if until.is_some_and(|step| step.span().end() <= last_read.span().end()) {
            return Value::unknown();
        }
        // The kinds of the lists that open splats will put around the result.
        let mut splats = Vec::new();
        let steps = last_read.later_siblings().take_while(|&step| site.node != base && Some(step) != until);
        for step in steps {
            if step.ends_legacy_splat() {
                value = Value::collection(splats.pop().unwrap_or(Kinds::TUPLE), value);
            }
            value = match (step.kind(), step.step_key()) {
                (Kind::Splat | Kind::LegacySplat, _) => {
                    splats.push(if value.is(Kinds::LIST | Kinds::SET) {
                        Kinds::LIST
                    } else {
                        Kinds::LIST | Kinds::TUPLE
                    });
                    if value.may_be(Kinds::SEQUENCE | Kinds::UNKNOWN) { value.element() } else { value }
                }
                (_, Some(key)) => self.field(site.module, &value, &key.string().unwrap_or_default()),
                // 0.11 allowed `.0` on a resource with no count.
                (Kind::LegacyIndex, _) if matches!(value.contents, Contents::Record(_) | Contents::State(_)) => value,
                _ => value.element(),
            };
        }
        splats.into_iter().rfold(value, |value, kinds| Value::collection(kinds, value))
    }

    /// The value that a name stands for, and the last node of the traversal that went into naming it.
    fn named(&self, name: Site<'a>) -> (Value<'a>, Node<'a>) {
        let node = name.node;
        let first_step = node.later_siblings().next().filter(|step| step.role() == Role::Step);
        let field = first_step.and_then(Node::step_key).map(Node::name);
        let after_field = |value| (value, first_step.unwrap_or(node));
        match Target::of(node) {
            // In a test file or in Terragrunt, names mean other things.
            _ if self.index.workspace.file(node.file()).kind == FileKind::Settings => {
                (self.terragrunt_local(name), first_step.unwrap_or(node))
            }
            Target::Symbol(reference) => (self.symbol(name.module, reference.symbol), reference.step),
            Target::Loop(word) => {
                let collection: Value =
                    word.parent().all(Role::Collection).map(|each| self.iterated(name.at(each))).collect();
                (if word.role() == Role::KeyVariable { key_of(&collection) } else { collection.element() }, node)
            }
            Target::Iterator(block) => {
                let collection =
                    block.value_of("for_each").map_or_else(Value::unknown, |each| self.iterated(name.at(each)));
                after_field(match field {
                    Some("key") if block.is_top_level() => Value::string(),
                    Some("key") => key_of(&collection),
                    Some("value") => collection.element(),
                    _ => Value::unknown(),
                })
            }
            Target::Own(block) => (self.instance(name.at(block)), node),
            Target::Builtin if field == Some("index") => after_field(Value::new(Kinds::NUMBER, Traits::empty())),
            Target::Builtin => after_field(Value::string().without(Traits::EMPTY)),
            Target::TemplateVariable => {
                (self.template_variables(node).map(|all| self.field(name.module, &all, node.text())).collect(), node)
            }
            Target::Nothing => (Value::unknown(), node),
        }
    }

    fn terragrunt_local(&self, name: Site<'a>) -> Value<'a> {
        let local = Unit::local(name.node.parent()).map(|local| name.at(local));
        local.map_or_else(Value::unknown, |local| self.remembered(local, || self.of(local)))
    }

    /// The variables that each call passes to the template that `node` is in.
    pub fn template_variables(&self, node: Node<'a>) -> impl Iterator<Item = Value<'a>> {
        let calls = self.index.renderers(node.file()).iter();
        calls.map(|call| {
            call.node.arguments().nth(1).map_or_else(Value::unknown, |variables| self.iterated(call.at(variables)))
        })
    }

    fn iterated(&self, collection: Site<'a>) -> Value<'a> {
        self.remembered(collection, || self.of(collection))
    }

    pub fn field(&self, reader: ModuleId, value: &Value<'a>, name: &str) -> Value<'a> {
        let known = match &value.contents {
            Contents::Nothing => Value::default(),
            // 0.11 allowed a counted resource to be read without an index.
            Contents::Elements(element) if value.is(Kinds::SEQUENCE) && name == "count" => {
                Value::new(Kinds::NUMBER, Traits::empty())
            }
            Contents::Elements(element) if value.is(Kinds::SEQUENCE) && name.parse::<usize>().is_err() => {
                self.field(reader, element, name)
            }
            Contents::Elements(element) => (**element).clone(),
            Contents::Fields(object) => {
                [name, ANY_KEY].into_iter().filter_map(|key| object.fields.get(key)).cloned().collect()
            }
            Contents::Record(records) => {
                let believed = if self.index.is_legacy(reader) { 1 } else { 2 };
                let fields = records.iter().flatten().filter_map(|record| record.field(name)).take(believed);
                match fields.map(Value::of_field).reduce(Value::join) {
                    Some(value) if matches!(name, "id" | "arn") => value.without(Traits::EMPTY),
                    Some(value) => value,
                    None if name == "count" => Value::new(Kinds::NUMBER, Traits::empty()),
                    // The plugin SDK gives every resource a string `id`.
                    None if name == "id" => Value::string(),
                    None => Value::unknown(),
                }
            }
            &Contents::Outputs { module, through_state } => self.output(module, name, through_state),
            Contents::State(_) if matches!(name, "backend" | "workspace") => Value::string(),
            Contents::State(None) | Contents::Published(_) => Value::unknown(),
            &Contents::State(Some(module)) => match name {
                "outputs" | "values" | "nonsensitive_values" => {
                    Value::holding(Kinds::OBJECT, 0, Contents::Outputs { module, through_state: true })
                }
                _ => self.output(module, name, true),
            },
        };
        if value.may_be(Kinds::UNKNOWN) { known.join(Value::unknown()) } else { known }
    }

    fn output(&self, module: ModuleId, name: &str, through_state: bool) -> Value<'a> {
        let Some(symbol) = self.index.scope(module).find(SymbolKind::Output, name) else { return Value::unknown() };
        let entered = self.states_entered.get();
        if through_state && entered == MAX_STATES {
            return Value::unknown();
        }
        self.states_entered.set(entered + usize::from(through_state));
        let value = self.symbol(module, symbol);
        self.states_entered.set(entered);
        let is_in_root = || self.index.declarations(module, symbol).iter().any(|&output| self.index.is_in_root(output));
        if !(self.index.is_legacy(module) && (through_state || is_in_root())) {
            return value;
        }
        // A state holds 0.11's strings, and the upgrade keeps them in a root's outputs.
        value.map_leaves(&|leaf| match leaf.may_be(Kinds::NUMBER | Kinds::BOOL) {
            true => {
                let kinds = (leaf.kinds - Kinds::PRIMITIVE) | Kinds::STRING;
                leaf.with_kinds(kinds).without(Traits::DIGIT | Traits::WORD)
            }
            false => leaf.without(Traits::DIGIT),
        })
    }

    pub fn symbol(&self, module: ModuleId, symbol: Symbol<'a>) -> Value<'a> {
        let declarations = self.index.declarations(module, symbol);
        let Some(&first) = declarations.first() else { return Value::unknown() };
        let site = Site::new(module, first);
        let repeated = |instance| match repetition(declarations).map(Node::name) {
            _ if symbol.kind == SymbolKind::Module && self.index.is_legacy(module) => instance,
            Some("count") => Value::collection(Kinds::TUPLE, instance),
            Some(_) => Value::collection(Kinds::OBJECT, instance),
            None => instance,
        };
        self.remembered(site, || match symbol.kind {
            SymbolKind::Variable if self.index.is_legacy(module) => self.legacy_variable(first).1,
            SymbolKind::Variable => self.variable(site, symbol),
            SymbolKind::Local => declarations.iter().map(|local| self.entry_value(site.at(local.value()))).collect(),
            SymbolKind::Output => match self.index.scope(module).argument(symbol, "type") {
                Some(ty) => Value::of_type(&Ty::read(ty)),
                None => declarations
                    .iter()
                    .flat_map(|block| block.entries_named("value"))
                    .map(|value| self.entry_value(site.at(value.value())))
                    .collect(),
            },
            _ if States::is_reader(first) => repeated(Value::holding(
                Kinds::OBJECT,
                0,
                Contents::State(self.index.states().producer_of(module, first)),
            )),
            SymbolKind::Module => repeated(match self.index.callee(module, symbol.name) {
                Some(module) => Value::holding(Kinds::OBJECT, 0, Contents::Outputs { module, through_state: false }),
                None => Value::holding(Kinds::OBJECT, 0, Contents::Published(first)),
            }),
            _ => repeated(self.instance(site)),
        })
    }

    fn instance(&self, resource: Site<'a>) -> Value<'a> {
        let mut records = self.index.records(resource);
        Value::holding(Kinds::OBJECT, 0, Contents::Record([records.next(), records.next()]))
    }

    fn variable(&self, declaration: Site<'a>, symbol: Symbol<'a>) -> Value<'a> {
        let declared = self.index.scope(declaration.module).argument(symbol, "type").map(Ty::read);
        let is_untyped = declared.is_none();
        let ty = declared.or_else(|| self.assumed.borrow().get(&declaration.node).cloned());
        let sources = self.index.sources(declaration.module, symbol.name);
        let given = || match self.given(declaration.module, symbol.name, sources.iter().copied()) {
            // A caller in another tree, or the command line, may pass anything in place of nothing.
            given
                if given.is_void()
                    || sources.iter().all(|source| source.origin == Origin::Default)
                        && given.holds(&|part| part.kinds.is_empty()) =>
            {
                given.join(Value::unknown())
            }
            given => given,
        };
        match ty {
            Some(Ty::Any) => given(),
            Some(Ty::List(element)) if element.has_any() => {
                Value::collection(Kinds::LIST, given().element()).levelled()
            }
            Some(Ty::Map(element)) if element.has_any() => Value::collection(Kinds::MAP, given().element()).levelled(),
            Some(ty) => Value::of_type(&ty),
            None => match given() {
                given if is_untyped && given.may_be(Kinds::PRIMITIVE) && self.index.is_root(declaration.module) => {
                    given.join(Value::string())
                }
                given => given,
            },
        }
    }

    /// All that a variable is given, before any conversion to its type.
    pub fn given(&self, module: ModuleId, name: &str, sources: impl Iterator<Item = Assignment<'a>>) -> Value<'a> {
        sources.map(|source| self.source(source)).chain([self.hidden(module, name)]).collect()
    }

    /// `-var` and `TF_VAR_` give their text as it is, unless a declared type or 0.11 has it read as an expression.
    fn command_line(&self, module: ModuleId, name: &str) -> impl Iterator<Item = Value<'a>> {
        let settings = self.index.command_line_values(module, name);
        settings.into_iter().map(move |setting| {
            let declared = self.index.scope(module).argument(Symbol::new(SymbolKind::Variable, name), "type");
            match &setting.text {
                _ if declared.is_some_and(|ty| !Ty::read(ty).is_primitive()) => Value::unknown(),
                Some(text) => Value::new(Kinds::STRING, string_traits(text)),
                None => Value::string(),
            }
        })
    }

    /// What files that cannot be read, computed Terragrunt inputs, callers in doubt and scripts may give to a variable.
    pub fn hidden(&self, module: ModuleId, name: &str) -> Value<'a> {
        let workspace = self.index.workspace;
        let from_var_file = |member: &&Member| {
            let file = workspace.file(member.file);
            let mut lines = file
                .text()
                .lines()
                .filter(|line| line.contains(name) && !line.trim_start().starts_with('#'))
                .peekable();
            // A sample with a placeholder in it does not parse, but its other lines still mean what they say.
            let sets_a_string = |line: &str| {
                file.parse(line.into())
                    .is_ok_and(|tree| tree.root().value_of(name).is_some_and(|value| value.kind() == Kind::String))
            };
            match lines.peek().is_some() {
                false if !file.text().is_empty() => None,
                true if !member.is_automatic && lines.all(sets_a_string) => Some(Value::string()),
                _ => Some(Value::unknown()),
            }
        };
        let doubtful = self.index.doubtful_sources(module, name).into_iter().map(|source| self.source(source));
        let elsewhere = doubtful
            .chain(self.command_line(module, name))
            .chain(self.index.has_unread_caller(module).then(Value::unknown));
        self.index.unread_var_files(module).iter().filter_map(from_var_file).chain(elsewhere).collect()
    }

    pub fn source(&self, source: Assignment<'a>) -> Value<'a> {
        match self.entry_value(source.value()) {
            // With no type to parse it by, Terragrunt's JSON arrives as one string.
            value if source.origin == Origin::Terragrunt && value.may_be(Kinds::COLLECTION) => Value::unknown(),
            value => value,
        }
    }
}

fn key_of<'a>(collection: &Value<'a>) -> Value<'a> {
    match collection {
        _ if collection.is(Kinds::MAPPING) => Value::string(),
        _ if collection.is(Kinds::SET) => collection.element(),
        _ if collection.is(Kinds::LIST | Kinds::TUPLE) => Value::new(Kinds::NUMBER, Traits::empty()),
        _ => Value::unknown(),
    }
}
