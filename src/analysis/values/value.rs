//! The set of values that an expression may have.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use bitflags::bitflags;

use crate::analysis::Ty;
use crate::schema::{Field, Record, Type};
use crate::syntax::Node;
use crate::workspace::ModuleId;

/// Past this many parts a value's contents count as unknown, which bounds the cost of a join.
const MAX_WEIGHT: u32 = 50_000;
/// Objects with more keys than this between them are joined as maps.
const MAX_JOINED_KEYS: usize = 256;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Kinds: u16 {
        const STRING = 1;
        const NUMBER = 1 << 1;
        const BOOL = 1 << 2;
        const NULL = 1 << 3;
        const TUPLE = 1 << 4;
        const LIST = 1 << 5;
        const SET = 1 << 6;
        const OBJECT = 1 << 7;
        const MAP = 1 << 8;
        const UNKNOWN = 1 << 9;

        const PRIMITIVE = Self::STRING.bits() | Self::NUMBER.bits() | Self::BOOL.bits();
        const SEQUENCE = Self::TUPLE.bits() | Self::LIST.bits() | Self::SET.bits();
        const MAPPING = Self::OBJECT.bits() | Self::MAP.bits();
        const COLLECTION = Self::SEQUENCE.bits() | Self::MAPPING.bits();
    }

    /// What some of the values may be like.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u16 {
        /// An empty string or collection.
        const EMPTY = 1;
        const NEGATIVE = 1 << 1;
        /// A boolean that 0.11 stored as "1" or "0".
        const DIGIT = 1 << 2;
        /// A boolean that 0.11 spelled "true" or "false", as later releases do.
        const WORD = 1 << 3;
        /// A string that 0.11 read as an octal number.
        const OCTAL = 1 << 4;
        const HEXADECIMAL = 1 << 5;
        /// A string that only 0.11 read as a boolean, such as "True".
        const LOOSE_BOOL = 1 << 6;
        const NON_ASCII = 1 << 7;
        /// A number that binary floating point cannot hold, so that 0.11 printed other digits.
        const INEXACT = 1 << 8;
        /// Objects with different keys, joined.
        const RAGGED = 1 << 9;
        /// Negative by the code's own doing, and not merely of unknown sign.
        const MADE_NEGATIVE = 1 << 10;
        /// A zero that today has a sign, and is printed "-0". Only within one piece of arithmetic.
        const SIGNED_ZERO = 1 << 11;
        /// The string `""` as it is written somewhere, and not merely a string of unknown length.
        const BLANK = 1 << 12;
        /// A list in the order of a set, which in 0.11 was that of its elements' hashes.
        const HASH_ORDER = 1 << 13;
        /// The text "-0", as 0.11 stored it too. Its integer arithmetic read that as 0.
        const MINUS_ZERO = 1 << 14;

        const SIGN = Self::NEGATIVE.bits() | Self::MADE_NEGATIVE.bits() | Self::SIGNED_ZERO.bits();
    }
}

/// The default is the empty set: the elements of `[]`.
#[derive(Clone, Default)]
pub struct Value<'a> {
    pub kinds: Kinds,
    pub traits: Traits,
    pub(super) contents: Contents<'a>,
    weight: u32,
    /// The kinds and traits of all that is inside it, at any depth.
    inside: (Kinds, Traits),
}

/// The key under which an object holds what any other key may have, and any named one as well.
pub(super) const ANY_KEY: &str = "\0";

pub type Fields<'a> = BTreeMap<Cow<'a, str>, Value<'a>>;

#[derive(Clone, Default)]
pub(super) enum Contents<'a> {
    #[default]
    Nothing,
    Elements(Rc<Value<'a>>),
    Fields(Rc<Object<'a>>),
    /// A resource or one of its nested objects, as up to two releases of the provider describe it.
    Record([Option<Record<'a>>; 2]),
    /// The outputs of a module, from a call or through its state.
    Outputs {
        module: ModuleId,
        through_state: bool,
    },
    /// The outputs of a call of a module that is not in this tree.
    Published(Node<'a>),
    /// A data source that reads the state of a module, if that is known.
    State(Option<ModuleId>),
}

#[derive(Clone)]
pub(super) struct Object<'a> {
    pub fields: Fields<'a>,
    /// The join of the fields. It is costly, and is asked for by every loop over the object.
    element: OnceCell<Value<'a>>,
}

impl<'a> Contents<'a> {
    fn of_fields(fields: Fields<'a>) -> Self {
        Self::Fields(Rc::new(Object { fields, element: OnceCell::new() }))
    }

    fn inside(&self) -> (Kinds, Traits) {
        let add =
            |(kinds, traits), part: &Value| (kinds | part.kinds | part.inside.0, traits | part.traits | part.inside.1);
        match self {
            Self::Elements(element) => add(Default::default(), element),
            Self::Fields(object) => object.fields.values().fold(Default::default(), add),
            _ => Default::default(),
        }
    }
}

impl<'a> Value<'a> {
    pub fn new(kinds: Kinds, traits: Traits) -> Self {
        Self { kinds, traits, ..Self::default() }
    }

    pub fn unknown() -> Self {
        Self::new(Kinds::UNKNOWN, Traits::EMPTY | Traits::NEGATIVE)
    }

    pub fn string() -> Self {
        Self::new(Kinds::STRING, Traits::EMPTY | Traits::NEGATIVE)
    }

    pub fn bool() -> Self {
        Self::new(Kinds::BOOL, Traits::WORD)
    }

    pub fn collection(kinds: Kinds, element: Self) -> Self {
        Self::holding(kinds, element.weight, Contents::Elements(Rc::new(element))).with(Traits::EMPTY)
    }

    pub fn object(fields: Fields<'a>) -> Self {
        let weight = fields.values().fold(0u32, |sum, field| sum.saturating_add(field.weight + 1));
        let traits = if fields.is_empty() { Traits::EMPTY } else { Traits::empty() };
        Self::holding(Kinds::OBJECT, weight, Contents::of_fields(fields)).with(traits)
    }

    pub(super) fn holding(kinds: Kinds, weight: u32, contents: Contents<'a>) -> Self {
        match weight {
            // Each level weighs extra, which bounds depth as well as size.
            ..MAX_WEIGHT => {
                let inside = contents.inside();
                Self { kinds, traits: Traits::empty(), contents, weight: weight + weight / 8 + 1, inside }
            }
            _ => Self::collection(kinds, Self::unknown()),
        }
    }

    pub fn of_type(ty: &Ty) -> Self {
        match ty {
            Ty::Any => Self::unknown(),
            Ty::String => Self::string(),
            Ty::Number => Self::new(Kinds::NUMBER, Traits::NEGATIVE),
            Ty::Bool => Self::bool(),
            Ty::List(element) => Self::collection(Kinds::LIST, Self::of_type(element)),
            Ty::Set(element) => Self::collection(Kinds::SET, Self::of_type(element)),
            Ty::Map(element) => Self::collection(Kinds::MAP, Self::of_type(element)),
            Ty::Tuple(types) => Self::collection(Kinds::TUPLE, types.iter().map(Self::of_type).collect()),
            Ty::Object(fields) => {
                Self::object(fields.iter().map(|(name, ty)| (name.clone().into(), Self::of_type(ty))).collect())
            }
        }
    }

    pub(super) fn of_field(field: Field<'a>) -> Self {
        match field.ty() {
            Type::List(element) => Self::collection(Kinds::LIST, Self::of_field(element)),
            Type::Set(element) => Self::collection(Kinds::SET, Self::of_field(element)),
            Type::Map(element) => Self::collection(Kinds::MAP, Self::of_field(element)),
            Type::Record(record) => Self::holding(Kinds::OBJECT, 0, Contents::Record([Some(record), None])),
            _ => Self::of_type(&Ty::of_field(field)),
        }
    }

    pub fn with(mut self, traits: Traits) -> Self {
        self.traits |= traits;
        self
    }

    pub fn without(mut self, traits: Traits) -> Self {
        self.traits -= traits;
        self
    }

    pub fn with_kinds(mut self, kinds: Kinds) -> Self {
        self.kinds = kinds;
        self
    }

    /// Whether it is certainly of one of `kinds`, unless it is null.
    pub fn is(&self, kinds: Kinds) -> bool {
        let own = self.kinds - Kinds::NULL;
        !own.is_empty() && kinds.contains(own)
    }

    pub fn may_be(&self, kinds: Kinds) -> bool {
        self.kinds.intersects(kinds)
    }

    pub fn has(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    /// Whether it is null or nothing at all, and so says nothing of a type.
    pub fn is_void(&self) -> bool {
        (self.kinds - Kinds::NULL).is_empty()
    }

    /// Any of its elements or fields.
    pub fn element(&self) -> Self {
        let known = match &self.contents {
            Contents::Nothing => Self::default(),
            Contents::Elements(element) => (**element).clone(),
            Contents::Fields(object) => {
                object.element.get_or_init(|| object.fields.values().cloned().collect()).clone()
            }
            _ => Self::unknown(),
        };
        if self.may_be(Kinds::UNKNOWN) { known.join(Self::unknown()) } else { known }
    }

    /// Its fields, if all of its keys are known.
    pub fn fields(&self) -> Option<&Fields<'a>> {
        self.known_fields().filter(|fields| !fields.contains_key(ANY_KEY))
    }

    pub(super) fn known_fields(&self) -> Option<&Fields<'a>> {
        if let Contents::Fields(object) = &self.contents { Some(&object.fields) } else { None }
    }

    /// The keys that it is known to have, which need not be all.
    pub fn known_keys(&self) -> impl Iterator<Item = &str> {
        self.known_fields().into_iter().flat_map(BTreeMap::keys).map(|key| &**key).filter(|&key| key != ANY_KEY)
    }

    /// An object with the fields that this one is known to have, or else with any keys at all.
    pub(super) fn keyed(self) -> Self {
        match self.contents {
            Contents::Fields(_) => self,
            _ => Self {
                kinds: self.kinds,
                traits: self.traits,
                ..Self::object([(ANY_KEY.into(), self.element())].into())
            },
        }
    }

    /// The schemas of the resource or nested object that this certainly is.
    pub fn records(&self) -> Option<[Option<Record<'a>>; 2]> {
        match self.contents {
            Contents::Record(records) if self.is(Kinds::OBJECT) => Some(records),
            _ => None,
        }
    }

    /// The module whose outputs this certainly is, unless it is null or `{}`.
    pub fn outputs_of(&self) -> Option<ModuleId> {
        match self.contents {
            Contents::Outputs { module, .. } | Contents::State(Some(module)) if self.is(Kinds::OBJECT) => Some(module),
            _ => None,
        }
    }

    /// The `module` block, of a module outside this tree, whose outputs this certainly is.
    pub fn published_call(&self) -> Option<Node<'a>> {
        if let (Contents::Published(block), true) = (&self.contents, self.is(Kinds::OBJECT)) {
            Some(*block)
        } else {
            None
        }
    }

    /// Whether it, or anything inside it, may be of one of `kinds`.
    pub fn holds_any(&self, kinds: Kinds) -> bool {
        (self.kinds | self.inside.0).intersects(kinds)
    }

    /// Whether it is, or has inside it, a boolean that 0.11 stored as "1" or "0".
    pub fn holds_digits(&self) -> bool {
        (self.traits | self.inside.1).contains(Traits::DIGIT)
    }

    /// Whether it, or anything inside it, passes `test`.
    pub fn holds(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || match &self.contents {
                Contents::Elements(element) => element.holds(test),
                Contents::Fields(object) => object.fields.values().any(|field| field.holds(test)),
                _ => false,
            }
    }

    /// The same shape, with `change` applied to every primitive.
    pub fn map_leaves(&self, change: &impl Fn(Self) -> Self) -> Self {
        match self.contents {
            Contents::Nothing => change(self.clone()),
            _ => self.map_parts(|_, part| part.map_leaves(change)),
        }
    }

    /// The same collection, with `change` applied to its elements, or to each field and its key.
    fn map_parts(&self, change: impl Fn(Option<&str>, &Self) -> Self) -> Self {
        let contents = match &self.contents {
            Contents::Elements(element) => Contents::Elements(Rc::new(change(None, element))),
            Contents::Fields(object) => Contents::of_fields(
                object.fields.iter().map(|(key, field)| (key.clone(), change(Some(key), field))).collect(),
            ),
            other => other.clone(),
        };
        Self { inside: contents.inside(), contents, ..self.clone() }
    }

    /// The elements of a list or map have one type, so next to a string a number may have become one.
    pub(super) fn levelled(self) -> Self {
        let has_typed_parts = || self.holds_any(Kinds::NUMBER | Kinds::BOOL);
        if !self.may_be(Kinds::LIST | Kinds::SET | Kinds::MAP) || !has_typed_parts() {
            return self;
        }
        let elements = self.element();
        self.map_parts(|_, part| part.unified_with(&elements))
    }

    /// This value once it has one type with `all`, which it is among.
    fn unified_with(&self, all: &Self) -> Self {
        if matches!(self.contents, Contents::Nothing) {
            let may_become_text =
                self.may_be(Kinds::NUMBER | Kinds::BOOL) && all.holds_any(Kinds::STRING | Kinds::UNKNOWN);
            return Self {
                kinds: self.kinds | if may_become_text { Kinds::STRING } else { Kinds::empty() },
                ..self.clone()
            };
        }
        // Objects that have the same keys stay objects, and each attribute keeps a type of its own.
        if let Some(fields) = all.fields().filter(|_| all.is(Kinds::OBJECT) && !all.has(Traits::RAGGED)) {
            return self.map_parts(|key, part| part.unified_with(key.and_then(|key| fields.get(key)).unwrap_or(all)));
        }
        let elements = all.element();
        self.map_parts(|_, part| part.unified_with(&elements))
    }

    /// What a conditional or `coalesce` gives: a certain string makes strings of the other primitives.
    pub fn unify(values: impl IntoIterator<Item = Self>) -> Self {
        let mut has_string = false;
        let joined: Self = values.into_iter().inspect(|value| has_string |= value.is(Kinds::STRING)).collect();
        if has_string { joined.with_kinds(Kinds::STRING).without(Traits::WORD) } else { joined }
    }

    pub fn join(self, other: Self) -> Self {
        let (kinds, mut traits) = (self.kinds | other.kinds, self.traits | other.traits);
        let is_bare = |value: &Self| value.fields().is_some_and(BTreeMap::is_empty);
        let joined = match (&self.contents, &other.contents) {
            (Contents::Nothing, _) => other,
            (_, Contents::Nothing) => self,
            (Contents::Elements(a), Contents::Elements(b)) if Rc::ptr_eq(a, b) => self,
            (Contents::Fields(a), Contents::Fields(b)) if Rc::ptr_eq(a, b) => self,
            (Contents::Fields(a), Contents::Fields(b)) if a.fields.len().max(b.fields.len()) <= MAX_JOINED_KEYS => {
                traits.set(Traits::RAGGED, traits.contains(Traits::RAGGED) || !a.fields.keys().eq(b.fields.keys()));
                // What many values are joined into is held by nothing else, and need not be copied each time.
                let own = a.clone();
                drop(self);
                let mut fields = Rc::unwrap_or_clone(own).fields;
                for (key, value) in &b.fields {
                    let field = fields.entry(key.clone()).or_default();
                    *field = std::mem::take(field).join(value.clone());
                }
                Self::object(fields)
            }
            (Contents::Record(a), Contents::Record(b)) if a == b => self,
            (Contents::Record([a, None]), Contents::Record([b, None])) => {
                Self::holding(kinds, 0, Contents::Record([*a, *b]))
            }
            (Contents::Outputs { module: a, .. }, Contents::Outputs { module: b, .. }) if a == b => self,
            (Contents::Published(a), Contents::Published(b)) if a == b => self,
            (Contents::State(a), Contents::State(b)) if a == b => self,
            _ if is_bare(&other) => self,
            _ if is_bare(&self) => other,
            (Contents::Fields(_), Contents::Elements(_)) | (Contents::Elements(_), Contents::Fields(_))
                if !kinds.intersects(Kinds::SEQUENCE) =>
            {
                self.keyed().join(other.keyed())
            }
            _ => Self::collection(kinds, self.element().join(other.element())),
        };
        Self { kinds, traits, ..joined }
    }

    /// The type that every value has or, for tuples and objects, converts to with no element changed.
    pub fn exact_type(&self) -> Option<Ty> {
        match self.kinds - Kinds::NULL {
            Kinds::STRING => Some(Ty::String),
            Kinds::NUMBER => Some(Ty::Number),
            Kinds::BOOL => Some(Ty::Bool),
            Kinds::SET => Some(Ty::Set(Box::new(self.element().exact_type()?))),
            _ if self.is(Kinds::TUPLE | Kinds::LIST) => self.element().exact_type().map(Ty::list),
            _ if self.is(Kinds::MAPPING) => self.element().exact_type().map(Ty::map),
            _ => None,
        }
    }

    /// In words, for a message.
    pub fn describe(&self) -> String {
        let names = [
            (Kinds::STRING, "a string"),
            (Kinds::NUMBER, "a number"),
            (Kinds::BOOL, "a bool"),
            (Kinds::SEQUENCE, "a list"),
            (Kinds::MAPPING, "a map"),
            (Kinds::UNKNOWN, "a value of unknown type"),
        ];
        let words: Vec<_> = names.iter().filter(|(kinds, _)| self.may_be(*kinds)).map(|(_, name)| *name).collect();
        match self.exact_type() {
            Some(ty) if !ty.is_primitive() => format!("a {ty}"),
            _ if words.is_empty() => "null".to_owned(),
            _ => words.join(" or "),
        }
    }
}

impl<'a> FromIterator<Value<'a>> for Value<'a> {
    fn from_iter<I: IntoIterator<Item = Self>>(values: I) -> Self {
        values.into_iter().fold(Self::default(), Self::join)
    }
}
