//! What Terraform's built-in functions do with their arguments, and what they return.

use Param::*;
use bitflags::bitflags;

use crate::syntax::format_string::{self, Piece};
use crate::syntax::{Kind, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Param {
    /// Converted to a string.
    Text,
    /// Converted to a list of strings.
    Texts,
    /// Converted to a number, which 0.11 truncated.
    Whole,
    Fraction,
    Truth,
    /// Only its length is read.
    Sized,
    /// Only its keys are read.
    Keys,
    /// Compared by type and value.
    Compared,
    /// A list whose elements are compared so.
    Searched,
    /// Written out with its primitive types, lists and tuples alike.
    Encoded,
    /// Converted as a verb of the format string says.
    Formatted,
    /// Becomes the result, or part of it, as it is: `merge({ a = 1 }, { b = "x" }).a` is still the number 1.
    Kept,
    /// The same, once it is converted to a type that it shares with the other such arguments:
    /// `coalesce(1, "x")` is `"1"`.
    Unified,
    /// The result, once its own elements are converted to one type: `tolist([1, "x"])` is `["1", "x"]`.
    Levelled,
    /// One of its elements is the result: `element([1, "x"], 0)` is 1.
    Picked,
    /// Its elements are those of the result, which is another kind of collection: `values({ a = 1 })` is `[1]`.
    Recast,
    Flattened,
    /// Only whether it can be evaluated is read.
    Attempted,
    /// Its keys are the variables of a template.
    Variables,
    Opaque,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    Text,
    Texts,
    Whole,
    Fraction,
    Truth,
    /// Something made of its arguments.
    Derived,
    Unknown,
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Facts: u16 {
        /// Terraform 0.11 had it.
        const OLD = 1;
        const NEVER_EMPTY = 1 << 1;
        const NOT_NEGATIVE = 1 << 2;
        /// Its digits depend on the precision of floats.
        const INEXACT = 1 << 3;
        /// It gives a whole number for whole numbers.
        const KEEPS_WHOLE = 1 << 4;
        /// It fails on a list.
        const TAKES_MAPS = 1 << 5;
        /// It fails on a map.
        const TAKES_LISTS = 1 << 6;
        /// A value of a map that goes in is under the same key when it comes out.
        const KEEPS_KEYS = 1 << 7;
        const REFUSES_SETS = 1 << 8;
        /// Its result is another if a list is in another order.
        const READS_ORDER = 1 << 9;
        /// It gives a list in the order of the lists that it is given.
        const KEEPS_ORDER = 1 << 10;
        const OPENS_FILE = 1 << 11;
        /// `md5(file(p))` has the form `filemd5(p)`, which reads bytes where `file` reads text.
        const HAS_FILE_FORM = 1 << 12;
        /// In 0.11 it counted the bytes of a string, and today it counts characters.
        const COUNTED_BYTES = 1 << 13;
        /// In 0.11 it failed unless the element that it picked was a string.
        const TOOK_FLAT = 1 << 14;
        /// In 0.11 it gave an empty result if all its arguments were empty. Today it fails.
        const ALLOWED_EMPTY = 1 << 15;
    }
}

#[derive(Clone, Copy)]
pub struct Signature {
    params: &'static [Param],
    pub returns: Returns,
    facts: Facts,
}

impl Signature {
    /// The last parameter stands for all further arguments.
    pub fn param(self, position: usize) -> Param {
        self.params.get(position).or(self.params.last()).copied().unwrap_or(Opaque)
    }

    pub fn has(self, facts: Facts) -> bool {
        self.facts.intersects(facts)
    }
}

/// Whether `node` is a call of a function that has one of `facts`.
pub fn is_call_with(node: Node, facts: Facts) -> bool {
    node.is_call() && signature(node.name()).has(facts)
}

pub fn signature(function: &str) -> Signature {
    let (params, returns, facts): (&[Param], _, _) = match function {
        "abspath" | "formatdate" | "plantimestamp" | "strrev" | "textdecodebase64" | "textencodebase64"
        | "tostring" | "trim" | "trimprefix" | "trimsuffix" | "uuidv5" => (&[Text], Returns::Text, Facts::empty()),
        "base64decode"
        | "base64gzip"
        | "basename"
        | "chomp"
        | "cidrnetmask"
        | "dirname"
        | "lower"
        | "pathexpand"
        | "replace"
        | "rsadecrypt"
        | "timeadd"
        | "title"
        | "trimspace"
        | "upper"
        | "urlencode"
        | "__builtin_BoolToString"
        | "__builtin_FloatToString"
        | "__builtin_IntToString" => (&[Text], Returns::Text, Facts::OLD),
        "base64encode" | "base64sha256" | "base64sha512" | "sha512" => {
            (&[Text], Returns::Text, Facts::OLD | Facts::HAS_FILE_FORM)
        }
        "file" | "filebase64sha256" | "filebase64sha512" | "filemd5" | "filesha1" | "filesha256" | "filesha512" => {
            (&[Text], Returns::Text, Facts::OLD | Facts::OPENS_FILE)
        }
        "filebase64" => (&[Text], Returns::Text, Facts::OPENS_FILE),
        "md5" | "sha1" | "sha256" => (&[Text], Returns::Text, Facts::OLD | Facts::NEVER_EMPTY | Facts::HAS_FILE_FORM),
        "timestamp" | "uuid" => (&[Text], Returns::Text, Facts::OLD | Facts::NEVER_EMPTY),
        "bcrypt" => (&[Text, Whole], Returns::Text, Facts::OLD),
        "cidrhost" | "cidrsubnet" => (&[Text, Whole], Returns::Text, Facts::OLD | Facts::NEVER_EMPTY),
        "substr" => (&[Text, Whole], Returns::Text, Facts::OLD | Facts::COUNTED_BYTES),
        "indent" => (&[Whole, Text], Returns::Text, Facts::OLD),
        "join" => (&[Text, Texts], Returns::Text, Facts::OLD | Facts::READS_ORDER),
        "format" => (&[Text, Formatted], Returns::Text, Facts::OLD),
        "jsonencode" => (&[Encoded], Returns::Text, Facts::OLD | Facts::NEVER_EMPTY | Facts::READS_ORDER),
        "yamlencode" => (&[Encoded], Returns::Text, Facts::empty()),
        "templatefile" => (&[Text, Variables], Returns::Text, Facts::empty()),
        "templatestring" => (&[Text, Opaque], Returns::Text, Facts::empty()),
        "split" => (&[Text], Returns::Texts, Facts::OLD | Facts::NEVER_EMPTY),
        "cidrsubnets" => (&[Text, Whole], Returns::Texts, Facts::empty()),
        "compact" => (&[Texts], Returns::Texts, Facts::OLD | Facts::KEEPS_ORDER),
        "sort" => (&[Texts], Returns::Texts, Facts::OLD),
        "formatlist" => (&[Text, Formatted], Returns::Texts, Facts::OLD | Facts::REFUSES_SETS | Facts::KEEPS_ORDER),
        "length" => (&[Sized], Returns::Whole, Facts::OLD | Facts::NOT_NEGATIVE | Facts::COUNTED_BYTES),
        "index" => (
            &[Searched, Compared],
            Returns::Whole,
            Facts::OLD | Facts::NOT_NEGATIVE | Facts::REFUSES_SETS | Facts::READS_ORDER,
        ),
        "ceil" | "floor" => (&[Fraction], Returns::Whole, Facts::OLD),
        "signum" | "__builtin_FloatToInt" | "__builtin_StringToInt" => (&[Whole], Returns::Whole, Facts::OLD),
        "parseint" => (&[Opaque, Whole], Returns::Whole, Facts::empty()),
        "timecmp" => (&[Text], Returns::Whole, Facts::empty()),
        "abs" => (&[Fraction], Returns::Fraction, Facts::OLD | Facts::NOT_NEGATIVE | Facts::KEEPS_WHOLE),
        "log" => (&[Fraction], Returns::Fraction, Facts::OLD | Facts::INEXACT),
        "max" | "min" => (&[Fraction], Returns::Fraction, Facts::OLD | Facts::KEEPS_WHOLE),
        "pow" | "__builtin_IntToFloat" | "__builtin_StringToFloat" => (&[Fraction], Returns::Fraction, Facts::OLD),
        "tonumber" => (&[Fraction], Returns::Fraction, Facts::empty()),
        "sum" => (&[Opaque], Returns::Fraction, Facts::empty()),
        "contains" => (&[Searched, Compared], Returns::Truth, Facts::OLD),
        "endswith" | "startswith" | "strcontains" => (&[Text], Returns::Truth, Facts::empty()),
        "fileexists" => (&[Text], Returns::Truth, Facts::OPENS_FILE),
        "tobool" => (&[Truth], Returns::Truth, Facts::empty()),
        "can" => (&[Attempted], Returns::Truth, Facts::empty()),
        "alltrue" | "anytrue" | "issensitive" => (&[Opaque], Returns::Truth, Facts::empty()),
        "csvdecode" | "jsondecode" | "regex" | "regexall" | "yamldecode" => (&[Text], Returns::Unknown, Facts::empty()),
        "fileset" => (&[Text], Returns::Unknown, Facts::OPENS_FILE),
        "range" => (&[Fraction], Returns::Derived, Facts::empty()),
        "keys" => (&[Keys], Returns::Derived, Facts::OLD | Facts::TAKES_MAPS),
        "merge" => (&[Kept], Returns::Derived, Facts::OLD | Facts::TAKES_MAPS | Facts::KEEPS_KEYS),
        "nonsensitive" | "sensitive" | "try" => (&[Kept], Returns::Derived, Facts::empty()),
        "reverse" => (&[Kept], Returns::Derived, Facts::TAKES_LISTS),
        "coalescelist" => (
            &[Kept],
            Returns::Derived,
            Facts::OLD | Facts::TAKES_LISTS | Facts::REFUSES_SETS | Facts::KEEPS_ORDER | Facts::ALLOWED_EMPTY,
        ),
        "slice" => (
            &[Kept, Whole],
            Returns::Derived,
            Facts::OLD | Facts::TAKES_LISTS | Facts::KEEPS_KEYS | Facts::REFUSES_SETS | Facts::READS_ORDER,
        ),
        "coalesce" => (&[Unified], Returns::Derived, Facts::OLD | Facts::ALLOWED_EMPTY),
        "concat" => (
            &[Unified],
            Returns::Derived,
            Facts::OLD | Facts::TAKES_LISTS | Facts::KEEPS_KEYS | Facts::REFUSES_SETS | Facts::KEEPS_ORDER,
        ),
        "setintersection" | "setsubtract" | "setunion" => (&[Unified], Returns::Derived, Facts::empty()),
        "distinct" => (&[Levelled], Returns::Derived, Facts::OLD | Facts::TAKES_LISTS | Facts::KEEPS_ORDER),
        "tolist" | "toset" => (&[Levelled], Returns::Derived, Facts::TAKES_LISTS),
        "tomap" => (&[Levelled], Returns::Derived, Facts::TAKES_MAPS),
        "element" => (
            &[Picked, Whole],
            Returns::Derived,
            Facts::OLD | Facts::KEEPS_KEYS | Facts::REFUSES_SETS | Facts::READS_ORDER | Facts::TOOK_FLAT,
        ),
        "one" => (&[Picked, Whole], Returns::Derived, Facts::empty()),
        "lookup" => (&[Picked, Text, Unified], Returns::Derived, Facts::OLD | Facts::KEEPS_KEYS | Facts::TOOK_FLAT),
        "values" => (&[Recast], Returns::Derived, Facts::OLD | Facts::TAKES_MAPS),
        "zipmap" => (&[Texts, Recast], Returns::Derived, Facts::OLD | Facts::REFUSES_SETS | Facts::READS_ORDER),
        "flatten" => (&[Flattened], Returns::Derived, Facts::OLD | Facts::KEEPS_KEYS | Facts::KEEPS_ORDER),
        "matchkeys" => (&[Levelled, Searched], Returns::Derived, Facts::OLD | Facts::KEEPS_ORDER),
        "chunklist" => (&[Opaque, Whole], Returns::Derived, Facts::OLD | Facts::READS_ORDER),
        "list" | "map" => (&[Opaque], Returns::Derived, Facts::OLD | Facts::KEEPS_KEYS),
        "transpose" => (&[Opaque], Returns::Derived, Facts::OLD),
        "__builtin_StringToBool" => (&[Truth], Returns::Truth, Facts::OLD),
        _ => (&[Opaque], Returns::Unknown, Facts::empty()),
    };
    Signature { params, returns, facts }
}

/// The verbs of a call of `format` or `formatlist`, one for each argument that it takes: `%05.1f` gives `f`.
/// Interpolated parts are taken to hold none. `None` if they are numbered or not all known.
pub fn verbs_of(call: Node) -> Option<Vec<char>> {
    let format = call.arguments().next()?.peel();
    let text = match format.kind() {
        Kind::String => format.name().to_owned(),
        Kind::Template => format.children().filter(|part| part.kind() == Kind::Text).map(Node::text).collect(),
        _ => return None,
    };
    let mut verbs = Vec::new();
    for piece in format_string::pieces(&text) {
        match piece {
            Piece::Text(_) => {}
            Piece::Verb { letter, .. } => verbs.push(letter),
            Piece::Unknown => return None,
        }
    }
    Some(verbs)
}
