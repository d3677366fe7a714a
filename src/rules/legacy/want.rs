//! What the place of an expression converts it to.

use crate::analysis::Ty;

/// Where `exact` is false, today's Terraform makes the conversion too.
#[derive(Clone, Copy)]
pub enum Want<'t> {
    Anything,
    Text {
        exact: bool,
    },
    /// `whole` if 0.11 made an integer of it.
    Number {
        whole: bool,
        exact: bool,
    },
    Bool {
        exact: bool,
    },
    Collection(&'t Ty),
    /// Any shape, with strings as its primitives: what 0.11 wrote into a state.
    Stored,
}

impl<'t> Want<'t> {
    pub const TEXT: Self = Self::Text { exact: false };
    pub const STRING: Self = Self::Text { exact: true };
    pub const INTEGER: Self = Self::Number { whole: true, exact: false };
    pub const FLOAT: Self = Self::Number { whole: false, exact: false };
    pub const CONDITION: Self = Self::Bool { exact: false };

    pub fn of(ty: &'t Ty) -> Self {
        match ty {
            Ty::Any => Self::Anything,
            Ty::String => Self::TEXT,
            // A schema does not say which numbers are whole.
            Ty::Number => Self::FLOAT,
            Ty::Bool => Self::CONDITION,
            _ => Self::Collection(ty),
        }
    }

    pub fn element(self) -> Self {
        match self {
            Self::Collection(ty) => ty.element().map_or(Self::Anything, Self::of),
            Self::Stored => Self::Stored,
            _ => Self::Anything,
        }
    }
}

/// Why the values that lead to a use must be the strings that 0.11 held.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// The use makes strings itself, so only the booleans that were digits need it.
    Digits,
    /// The same, and at the literals even where a conversion on the way would do.
    Literals,
    /// The use sees types, so every number and boolean needs it.
    Everything,
}
