//! Terraform's type constraints.

use std::fmt;

use crate::schema::{Field, Type};
use crate::syntax::{self, Code, Entry, FileId, Grammar, Kind, Node, literal};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    Any,
    String,
    Number,
    Bool,
    List(Box<Ty>),
    Set(Box<Ty>),
    Map(Box<Ty>),
    Tuple(Vec<Ty>),
    Object(Vec<(String, Ty)>),
}

impl Ty {
    pub fn list(element: Ty) -> Self {
        Self::List(Box::new(element))
    }

    pub fn map(element: Ty) -> Self {
        Self::Map(Box::new(element))
    }

    /// Reads the value of a `type` argument, in any of its spellings.
    pub fn read(node: Node) -> Self {
        let node = node.peel();
        let inner = node.arguments().next();
        let element = || Box::new(inner.map_or(Self::Any, Self::read));
        match (node.name(), inner) {
            ("string", _) => Self::String,
            ("number", _) => Self::Number,
            ("bool", _) => Self::Bool,
            ("list", _) => Self::List(element()),
            ("set", _) => Self::Set(element()),
            ("map", _) => Self::Map(element()),
            ("optional", _) => *element(),
            ("tuple", Some(types)) if types.kind() == Kind::Tuple => {
                Self::Tuple(types.children().map(Self::read).collect())
            }
            ("object", Some(fields)) => Self::Object(
                fields.entries().map(|field| (field.name().to_owned(), Self::read(field.value()))).collect(),
            ),
            _ => Self::Any,
        }
    }

    /// Whether `text` is a type constraint, and nothing else.
    pub fn is_valid(text: &str) -> bool {
        let is_valid_part = |node: Node| match node.kind() {
            Kind::Name => matches!(node.text(), "string" | "number" | "bool" | "any"),
            Kind::Call { .. } => matches!(node.name(), "list" | "set" | "map" | "object" | "tuple" | "optional"),
            kind => {
                matches!(kind, Kind::Word | Kind::Object | Kind::Item | Kind::Tuple)
                    || node.ancestors().any(|outer| outer.calls("optional"))
            }
        };
        let tree = syntax::parse(FileId(0), format!("type = {text}").into(), Grammar::Hcl);
        tree.is_ok_and(|tree| {
            tree.root().value_of("type").is_some_and(|ty| {
                ty.text() == text
                    && matches!(ty.kind(), Kind::Name | Kind::Call { .. })
                    && ty.descendants().all(is_valid_part)
            })
        })
    }

    pub fn of_field(field: Field) -> Self {
        match field.ty() {
            Type::String => Self::String,
            Type::Number => Self::Number,
            Type::Bool => Self::Bool,
            Type::Any => Self::Any,
            Type::List(element) => Self::list(Self::of_field(element)),
            Type::Set(element) => Self::Set(Box::new(Self::of_field(element))),
            Type::Map(element) => Self::map(Self::of_field(element)),
            Type::Record(record) => {
                Self::Object(record.fields().map(|(name, field)| (name.to_owned(), Self::of_field(field))).collect())
            }
        }
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self, Self::String | Self::Number | Self::Bool)
    }

    /// Whether `text` converts to this type, and is the same text again when it is converted back.
    pub fn spells(&self, text: &str) -> bool {
        match self {
            Self::String => true,
            Self::Bool => matches!(text, "true" | "false"),
            Self::Number => text.parse::<f64>().is_ok_and(|number| number.is_finite() && number.to_string() == text),
            _ => false,
        }
    }

    /// The type of what is innermost in a list, set or map.
    pub fn innermost(&self) -> &Ty {
        self.element().map_or(self, Self::innermost)
    }

    pub fn element(&self) -> Option<&Ty> {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => Some(element),
            _ => None,
        }
    }

    pub fn field(&self, name: &str) -> Option<&Ty> {
        match self {
            Self::Object(fields) => fields.iter().find(|(field, _)| field == name).map(|(_, ty)| ty),
            _ => self.element(),
        }
    }

    pub fn has_any(&self) -> bool {
        match self {
            Self::Tuple(types) => types.iter().any(Self::has_any),
            Self::Object(fields) => fields.iter().any(|(_, ty)| ty.has_any()),
            _ => self.element().map_or(*self == Self::Any, Self::has_any),
        }
    }

    /// As it is written in a file, an object's fields on lines of their own.
    pub fn to_code(&self) -> Code {
        match self {
            Self::Object(fields) => {
                let fields = fields.iter().map(|(name, ty)| Entry::argument(name, ty.to_code()));
                Code::call("object", [Code::object(fields)])
            }
            Self::Tuple(types) => Code::call("tuple", [Code::tuple(types.iter().map(Self::to_code))]),
            Self::List(element) => Code::call("list", [element.to_code()]),
            Self::Set(element) => Code::call("set", [element.to_code()]),
            Self::Map(element) => Code::call("map", [element.to_code()]),
            _ => Code::name(&self.to_string()),
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any"),
            Self::String => f.write_str("string"),
            Self::Number => f.write_str("number"),
            Self::Bool => f.write_str("bool"),
            Self::List(element) => write!(f, "list({element})"),
            Self::Set(element) => write!(f, "set({element})"),
            Self::Map(element) => write!(f, "map({element})"),
            Self::Tuple(types) => {
                write!(f, "tuple([{}])", types.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Object(fields) => {
                let fields: Vec<_> = fields.iter().map(|(name, ty)| format!("{} = {ty}", literal::key(name))).collect();
                write!(f, "object({{ {} }})", fields.join(", "))
            }
        }
    }
}
