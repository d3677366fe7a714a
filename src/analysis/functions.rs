//! What Terraform's built-in functions do with their arguments, and what they return.

use Param::*;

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
    /// Becomes the result, or part of it, as it is.
    Kept,
    /// The same, once it is converted to a type that it shares with the other such arguments.
    Unified,
    /// The result, once its own elements are converted to one type.
    Levelled,
    /// One of its elements is the result.
    Picked,
    /// Its elements are those of the result, which is another kind of collection.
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

#[derive(Clone, Copy)]
pub struct Signature {
    params: &'static [Param],
    pub returns: Returns,
}

impl Signature {
    /// The last parameter stands for all further arguments.
    pub fn param(self, position: usize) -> Param {
        self.params.get(position).or(self.params.last()).copied().unwrap_or(Opaque)
    }
}

pub fn signature(function: &str) -> Signature {
    let (params, returns): (&[Param], _) = match function {
        "abspath" | "base64decode" | "base64encode" | "base64gzip" | "base64sha256" | "base64sha512" | "basename"
        | "chomp" | "cidrnetmask" | "dirname" | "file" | "filebase64" | "filebase64sha256" | "filebase64sha512"
        | "filemd5" | "filesha1" | "filesha256" | "filesha512" | "formatdate" | "lower" | "md5" | "pathexpand"
        | "plantimestamp" | "replace" | "rsadecrypt" | "sha1" | "sha256" | "sha512" | "strrev" | "textdecodebase64"
        | "textencodebase64" | "timeadd" | "timestamp" | "title" | "tostring" | "trim" | "trimprefix" | "trimspace"
        | "trimsuffix" | "upper" | "urlencode" | "uuid" | "uuidv5" => (&[Text], Returns::Text),
        "bcrypt" | "cidrhost" | "cidrsubnet" | "substr" => (&[Text, Whole], Returns::Text),
        "indent" => (&[Whole, Text], Returns::Text),
        "join" => (&[Text, Texts], Returns::Text),
        "format" => (&[Text, Formatted], Returns::Text),
        "jsonencode" | "yamlencode" => (&[Encoded], Returns::Text),
        "templatefile" => (&[Text, Variables], Returns::Text),
        "templatestring" => (&[Text, Opaque], Returns::Text),
        "split" => (&[Text], Returns::Texts),
        "cidrsubnets" => (&[Text, Whole], Returns::Texts),
        "compact" | "sort" => (&[Texts], Returns::Texts),
        "formatlist" => (&[Text, Formatted], Returns::Texts),
        "length" => (&[Sized], Returns::Whole),
        "index" => (&[Searched, Compared], Returns::Whole),
        "ceil" | "floor" => (&[Fraction], Returns::Whole),
        "signum" => (&[Whole], Returns::Whole),
        "parseint" => (&[Opaque, Whole], Returns::Whole),
        "timecmp" => (&[Text], Returns::Whole),
        "abs" | "log" | "max" | "min" | "pow" | "tonumber" => (&[Fraction], Returns::Fraction),
        "sum" => (&[Opaque], Returns::Fraction),
        "contains" => (&[Searched, Compared], Returns::Truth),
        "endswith" | "fileexists" | "startswith" | "strcontains" => (&[Text], Returns::Truth),
        "tobool" => (&[Truth], Returns::Truth),
        "can" => (&[Attempted], Returns::Truth),
        "alltrue" | "anytrue" | "issensitive" => (&[Opaque], Returns::Truth),
        "csvdecode" | "fileset" | "jsondecode" | "regex" | "regexall" | "yamldecode" => (&[Text], Returns::Unknown),
        "range" => (&[Fraction], Returns::Derived),
        "keys" => (&[Keys], Returns::Derived),
        "merge" | "nonsensitive" | "reverse" | "sensitive" | "try" | "coalescelist" => (&[Kept], Returns::Derived),
        "slice" => (&[Kept, Whole], Returns::Derived),
        "coalesce" | "concat" | "setintersection" | "setsubtract" | "setunion" => (&[Unified], Returns::Derived),
        "distinct" | "tolist" | "tomap" | "toset" => (&[Levelled], Returns::Derived),
        "element" | "one" => (&[Picked, Whole], Returns::Derived),
        "lookup" => (&[Picked, Text, Unified], Returns::Derived),
        "values" => (&[Recast], Returns::Derived),
        "zipmap" => (&[Texts, Recast], Returns::Derived),
        "flatten" => (&[Flattened], Returns::Derived),
        "matchkeys" => (&[Levelled, Searched], Returns::Derived),
        "chunklist" => (&[Opaque, Whole], Returns::Derived),
        "list" | "map" | "transpose" => (&[Opaque], Returns::Derived),
        "__builtin_BoolToString" | "__builtin_FloatToString" | "__builtin_IntToString" => (&[Text], Returns::Text),
        "__builtin_IntToFloat" | "__builtin_StringToFloat" => (&[Fraction], Returns::Fraction),
        "__builtin_FloatToInt" | "__builtin_StringToInt" => (&[Whole], Returns::Whole),
        "__builtin_StringToBool" => (&[Truth], Returns::Truth),
        _ => (&[Opaque], Returns::Unknown),
    };
    Signature { params, returns }
}

pub fn existed_in_0_11(function: &str) -> bool {
    const FUNCTIONS: [&str; 71] = [
        "abs",
        "base64decode",
        "base64encode",
        "base64gzip",
        "base64sha256",
        "base64sha512",
        "basename",
        "bcrypt",
        "ceil",
        "chomp",
        "chunklist",
        "cidrhost",
        "cidrnetmask",
        "cidrsubnet",
        "coalesce",
        "coalescelist",
        "compact",
        "concat",
        "contains",
        "dirname",
        "distinct",
        "element",
        "file",
        "filebase64sha256",
        "filebase64sha512",
        "filemd5",
        "filesha1",
        "filesha256",
        "filesha512",
        "flatten",
        "floor",
        "format",
        "formatlist",
        "indent",
        "index",
        "join",
        "jsonencode",
        "keys",
        "length",
        "list",
        "log",
        "lookup",
        "lower",
        "map",
        "matchkeys",
        "max",
        "md5",
        "merge",
        "min",
        "pathexpand",
        "pow",
        "replace",
        "rsadecrypt",
        "sha1",
        "sha256",
        "sha512",
        "signum",
        "slice",
        "sort",
        "split",
        "substr",
        "timeadd",
        "timestamp",
        "title",
        "transpose",
        "trimspace",
        "upper",
        "urlencode",
        "uuid",
        "values",
        "zipmap",
    ];
    FUNCTIONS.binary_search(&function).is_ok() || function.starts_with("__builtin_")
}

/// The verbs of a format string, one for each argument that it takes: `%05.1f` gives `f`.
/// `None` if they are numbered or not all known.
pub fn verbs(format: &str) -> Option<Vec<char>> {
    let mut verbs = Vec::new();
    let mut rest = format;
    while let Some((_, after)) = rest.split_once('%') {
        let mut characters = after.trim_start_matches(|c: char| c.is_ascii_digit() || "+-. ".contains(c)).chars();
        match characters.next()? {
            '%' => {}
            verb if verb.is_ascii_alphabetic() => verbs.push(verb),
            _ => return None,
        }
        rest = characters.as_str();
    }
    Some(verbs)
}

/// The verbs of a call of `format` or `formatlist`. Interpolated parts are taken to hold none.
pub fn verbs_of(call: crate::syntax::Node) -> Option<Vec<char>> {
    use crate::syntax::{Kind, Node};
    let format = call.arguments().next()?.peel();
    match format.kind() {
        Kind::String => verbs(format.name()),
        Kind::Template => {
            verbs(&format.children().filter(|part| part.kind() == Kind::Text).map(Node::text).collect::<String>())
        }
        _ => None,
    }
}
