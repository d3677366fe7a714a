//! The variables and outputs of the other module, with their names and types.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cut::Cut;
use super::reading::Reading;
use crate::analysis::{Effect, Kinds, RESERVED, Site, Symbol, SymbolKind, Ty, Upstream, Value, Values};
use crate::rules::restructure::free_name;
use crate::syntax::{Code, Entry, Node, literal};

/// Labels that say nothing of what they name.
const VAGUE_LABELS: [&str; 7] = ["this", "main", "default", "current", "self", "available", "selected"];

/// A value that goes into the module or comes out of it.
pub struct Port {
    /// The expression that gives it.
    pub value: String,
    /// The names that would suit it, the best first.
    names: Vec<String>,
    description: Option<Code>,
    /// `None` is `any`.
    ty: Option<Code>,
    /// `sensitive` and `ephemeral`, where they hold.
    flags: Vec<&'static str>,
}

pub struct Ports {
    /// The new ones, by name.
    pub all: Vec<(String, Port)>,
    by_value: FxHashMap<String, usize>,
    taken: FxHashSet<String>,
    /// Those that the module has already, by their value: the name and the type.
    present: FxHashMap<String, (String, Option<Code>)>,
}

impl Ports {
    pub fn new(cut: &Cut, kind: SymbolKind) -> Self {
        let (all, by_value, present) = Default::default();
        let mut ports = Self { all, by_value, present, taken: RESERVED.map(str::to_owned).into_iter().collect() };
        let Some(existing) = cut.existing else { return ports };
        for symbol in cut.index.scope(existing.module).symbols(kind) {
            ports.taken.insert(symbol.name.to_owned());
            let argument = |name| cut.index.scope(existing.module).argument(symbol, name);
            let alters_value = ["sensitive", "ephemeral", "nullable"].into_iter().any(|name| argument(name).is_some());
            if let Some(value) =
                existing.call.value_of(symbol.name).filter(|_| kind == SymbolKind::Variable && !alters_value)
            {
                ports.present.insert(value.text().to_owned(), (symbol.name.to_owned(), argument("type").map(Code::of)));
            }
        }
        ports
    }

    /// The name under which the value crosses.
    pub fn add(&mut self, port: Port) -> String {
        if let Some((name, _)) = self.present.get(&port.value).filter(|(_, ty)| ty.is_none() || *ty == port.ty) {
            return name.clone();
        }
        if let Some(&position) = self.by_value.get(&port.value) {
            let (name, known) = &mut self.all[position];
            // Its type must suit every use.
            known.ty = known.ty.take().filter(|ty| port.ty.as_ref() == Some(ty));
            return name.clone();
        }
        let free = port.names.iter().find(|&name| !self.taken.contains(name));
        let name = free_name(free.or(port.names.last()).map_or("value", |name| name), |name| self.taken.contains(name));
        self.taken.insert(name.clone());
        self.by_value.insert(port.value.clone(), self.all.len());
        self.all.push((name.clone(), port));
        name
    }
}

impl Port {
    pub fn string(name: &str, value: &str, description: &str) -> Self {
        let (description, ty) = (Some(Code::string(description)), Some(Ty::String.to_code()));
        Self { value: value.to_owned(), names: vec![name.to_owned()], description, ty, flags: Vec::new() }
    }

    pub fn reading<'a>(values: &Values<'_, 'a>, cut: &Cut<'_, 'a>, reading: &Reading<'a>) -> Self {
        let (index, symbol) = (cut.index, reading.reference.symbol);
        let declared =
            |name| index.scope(cut.module).argument(symbol, name).filter(|_| symbol.kind == SymbolKind::Variable);
        let ty = declared("type").map(Code::of).or_else(|| Some(lossless_type(values, cut, reading)?.to_code()));
        let mut flags = Vec::new();
        // Any other value brings its own marks, on just those of its parts that have them.
        flags.extend((declared("sensitive").and_then(Node::boolean) == Some(true)).then_some("sensitive"));
        flags.extend(is_ephemeral(cut, reading).then_some("ephemeral"));
        let description = declared("description").map(Code::of).or_else(|| Some(Code::string(&describe(reading)?)));
        Self { value: reading.text(), names: names_for(reading), description, ty, flags }
    }

    pub fn code(&self) -> Code {
        Code::name(&self.value)
    }

    pub fn variable(&self, name: &str) -> Entry {
        self.block("variable", name, Entry::argument("type", self.ty.clone().unwrap_or_else(|| Ty::Any.to_code())))
    }

    pub fn output(&self, name: &str) -> Entry {
        self.block("output", name, Entry::argument("value", self.code()))
    }

    fn block(&self, block_type: &str, name: &str, main: Entry) -> Entry {
        let description = self.description.clone().map(|text| Entry::argument("description", text));
        let flags = self.flags.iter().map(|flag| Entry::argument(flag, Code::name("true")));
        Entry::block(block_type, &[name], description.into_iter().chain([main]).chain(flags))
    }
}

fn is_ephemeral<'a>(cut: &Cut<'_, 'a>, reading: &Reading<'a>) -> bool {
    let index = cut.index;
    let is_marked = |module, symbol: Symbol| {
        symbol.kind == SymbolKind::Ephemeral
            || index.scope(module).argument(symbol, "ephemeral").and_then(Node::boolean) == Some(true)
                && matches!(symbol.kind, SymbolKind::Variable | SymbolKind::Output)
    };
    match reading.reference.symbol.kind {
        // These are stored, so nothing ephemeral is in them.
        SymbolKind::Resource | SymbolKind::Data => false,
        SymbolKind::Local | SymbolKind::Module => {
            let upstream = Upstream::of(index, [Site::new(cut.module, reading.reference.traversal())]);
            upstream.references().any(|(module, reference, _)| is_marked(module, reference.symbol))
        }
        _ => is_marked(cut.module, reading.reference.symbol),
    }
}

/// A type that leaves the value as it is, or changes it only in ways that its uses cannot tell.
fn lossless_type<'a>(values: &Values<'_, 'a>, cut: &Cut<'_, 'a>, reading: &Reading<'a>) -> Option<Ty> {
    let mut value = values.symbol(cut.module, reading.reference.symbol);
    if reading.selector.is_some() && (reading.is_keyed || value.is(Kinds::SEQUENCE)) {
        value = value.element();
    }
    for field in &reading.fields {
        value = values.field(cut.module, &value, field.text());
    }
    let is_exact = |value: &Value| !value.holds_any(Kinds::TUPLE | Kinds::OBJECT);
    let is_element_exact = is_exact(&value);
    if reading.selector.is_some() {
        value = Value::collection(if reading.is_keyed { Kinds::OBJECT } else { Kinds::TUPLE }, value);
    }
    let ty = value.exact_type()?;
    if reading.is_indexed() {
        return is_element_exact.then_some(ty);
    }
    let is_blind = |effect: &Effect| {
        use Effect::*;
        matches!(effect, Converted(_) | Printed | Entered(_) | Measured | KeysRead | Encoded | Repeats)
    };
    let uses = || values.flow().uses_after_steps([Site::new(cut.module, reading.last_step())]);
    (is_exact(&value) || uses().iter().all(|found| is_blind(&found.effect))).then_some(ty)
}

/// `aws_vpc.main.id` is `vpc_id`, and `aws_subnet.private[*].id` is `private_subnet_ids`.
fn names_for(reading: &Reading) -> Vec<String> {
    let Symbol { kind, ty, name } = reading.reference.symbol;
    if matches!(kind, SymbolKind::Variable | SymbolKind::Local) {
        return vec![name.to_owned(), format!("{name}_value")];
    }
    let field = reading.fields.last().map_or("", |field| field.text());
    let words: Vec<&str> = ty.split('_').skip(1).collect();
    let noun = words[words.len().saturating_sub(2)..].join("_");
    let label = if VAGUE_LABELS.contains(&name) { "" } else { name };
    let forms = match () {
        () if kind == SymbolKind::Module || reading.reference.symbol.reads_state() => {
            let speaks_for_itself = field.contains('_');
            vec![[if speaks_for_itself { "" } else { name }, "", field], [name, "", field]]
        }
        () => vec![[label, &noun, field], [name, ty, field]],
    };
    let spell = |parts: [&str; 3]| {
        let mut words: Vec<&str> = Vec::new();
        for part in parts {
            let earlier = words.clone();
            let own: Vec<&str> = part.split(['_', '-']).filter(|word| !word.is_empty()).collect();
            words
                .extend(own.into_iter().skip_while(|word| {
                    earlier.iter().any(|said| said.ends_with(word) && said.len() <= word.len() + 1)
                }));
        }
        let name = words.join("_");
        if reading.selector.is_some() { plural(name) } else { name }
    };
    let mut names: Vec<String> = forms.into_iter().map(spell).collect();
    names.retain(|name| literal::is_identifier(name));
    names
}

fn plural(name: String) -> String {
    match name.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{stem}ies"),
        _ if ["x", "ch", "sh", "ss"].iter().any(|ending| name.ends_with(ending)) => name + "es",
        _ if name.ends_with('s') => name,
        _ => name + "s",
    }
}

fn describe(reading: &Reading) -> Option<String> {
    let symbol = reading.reference.symbol;
    let each = if reading.selector.is_some() { "each " } else { "" };
    match reading.fields.last() {
        _ if matches!(symbol.kind, SymbolKind::Variable | SymbolKind::Local) => None,
        Some(field) => Some(format!("The {} of {each}{symbol}", field.text())),
        None => Some(format!("All of {symbol}")),
    }
}
