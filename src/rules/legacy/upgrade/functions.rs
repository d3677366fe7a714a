//! Functions that were removed, or that take their arguments differently today.

use super::coerce::DIGITS;
use super::expression::{expression, rewrite};
use super::stringify::stringify;
use super::{provisioners, sets};
use crate::analysis::functions::{Facts, Param, Returns, Signature, signature, verbs_of};
use crate::analysis::{Kinds, OldType, Traits};
use crate::rules::legacy::draft::Draft;
use crate::rules::legacy::want::{Purpose, Want};
use crate::rules::syntax::{collection_call, two_argument_lookup};
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Kind, Node, Span};

pub fn call<'a>(draft: &mut Draft<'_, 'a>, call: Node<'a>, want: Want) -> Binding {
    let (mark, name, function) = (draft.mark(), call.name(), signature(call.name()));
    match name {
        "element" if provisioners::reads_own_instance(draft, call) => return Binding::Atom,
        "list" | "map" => return collection(draft, call, want),
        "format" | "formatlist" => check_format(draft, call),
        "lookup" => draft.extend(two_argument_lookup::edits(call).into_iter().flatten()),
        _ if name.starts_with("__builtin_") => {
            draft.proves_legacy();
            let conversion = match function.returns {
                Returns::Text => "tostring",
                Returns::Truth => "tobool",
                _ => "tonumber",
            };
            draft.replace(call.key().span(), conversion);
        }
        _ if function.has(Facts::HAS_FILE_FORM) => digest_of_file(draft, call),
        _ if function.has(Facts::COUNTED_BYTES) => check_ascii(draft, call),
        _ => {}
    }
    for (position, node) in call.arguments().enumerate() {
        argument(draft, call, function, function.param(position), node);
    }
    // `element` of an empty list was always an error.
    if function.has(Facts::ALLOWED_EMPTY) && may_be_all_empty(draft, call) && !is_list_of(call, "element") {
        draft.differs(call, "0.11 gave an empty result here if every argument was empty");
        match (call.arguments().next(), call.arguments().last()) {
            (Some(first), Some(last)) if gives_first_element(call) => {
                draft.strip(call.span(), first.span().through(last.span()));
            }
            _ => draft.surround(mark, call.span(), "try(", if name == "coalesce" { ", \"\")" } else { ", [])" }),
        }
    }
    Binding::Atom
}

/// A variable with no value in sight is taken not to be empty, unless a `""` says that it may be.
fn may_be_all_empty<'a>(draft: &Draft<'_, 'a>, call: Node<'a>) -> bool {
    let mut constants = call.arguments().filter_map(Node::string).peekable();
    draft.value_of(call).has(Traits::EMPTY) || constants.peek().is_some() && constants.all(|text| text.is_empty())
}

fn is_list_of(call: Node, function: &str) -> bool {
    call.name() == "coalescelist" && call.parent().calls(function)
}

/// `element(concat(coalescelist(a, b), c), 0)`, which is the first element of `concat(a, b, c)` too.
fn gives_first_element(call: Node) -> bool {
    let concat = call.parent();
    is_list_of(call, "concat")
        && concat.parent().calls("element")
        && concat.later_siblings().next().is_some_and(|index| index.name() == "0")
}

fn argument<'a>(draft: &mut Draft<'_, 'a>, call: Node<'a>, function: Signature, param: Param, node: Node<'a>) {
    let (mark, name) = (draft.mark(), call.name());
    let value = || draft.value_of(node);
    // A list cannot hold both today, nor a digit beside a word.
    let is_mixed = || {
        draft.value_of(call).holds(&|part| part.kinds.contains(Kinds::NUMBER | Kinds::BOOL) || part.is_mixed_digit())
    };
    let (want, purpose) = match param {
        Param::Text => (Want::TEXT, None),
        // `element` alone read its index in base ten.
        Param::Whole if name == "element" => (Want::FLOAT, None),
        Param::Whole => (Want::INTEGER, None),
        Param::Fraction => (Want::FLOAT, None),
        Param::Truth => (Want::CONDITION, None),
        Param::Compared => (Want::STRING, None),
        Param::Unified if name == "coalesce" => {
            (Want::Text { exact: value().may_be(Kinds::NUMBER | Kinds::BOOL) }, None)
        }
        Param::Unified if name == "lookup" => {
            (if OldType::of(node) == OldType::Float { Want::STRING } else { Want::Anything }, None)
        }
        Param::Sized | Param::Encoded if value().is(Kinds::PRIMITIVE) => (Want::STRING, None),
        Param::Formatted if !value().may_be(Kinds::COLLECTION) => {
            (if OldType::of(node) == OldType::Float { Want::Anything } else { Want::TEXT }, None)
        }
        Param::Encoded | Param::Searched => (Want::Anything, Some(Purpose::Everything)),
        Param::Opaque if name == "transpose" => (Want::Anything, Some(Purpose::Digits)),
        Param::Texts | Param::Formatted => (Want::Anything, Some(Purpose::Digits)),
        Param::Unified | Param::Levelled | Param::Opaque if is_mixed() => (Want::Anything, Some(Purpose::Everything)),
        _ => (Want::Anything, None),
    };
    let may_be_list = !matches!(param, Param::Text | Param::Whole | Param::Compared);
    let is_set = may_be_list && function.has(Facts::REFUSES_SETS) && value().may_be(Kinds::SET);
    if may_be_list && function.has(Facts::READS_ORDER) {
        sets::check_order(draft, node);
    }
    expression(draft, node, want);
    if let Some(purpose) = purpose {
        stringify(draft, node, purpose);
    }
    if is_set {
        draft.proves_legacy();
        draft.call_around(mark, node, "tolist");
    }
}

/// `list()` and `map()` become literals.
fn collection<'a>(draft: &mut Draft<'_, 'a>, call: Node<'a>, want: Want) -> Binding {
    match collection_call::edits(call, "", "") {
        Some(edits) => draft.extend(edits),
        None => draft.error(call, "`map` needs a value for each key", "add the missing argument"),
    }
    for (position, argument) in call.arguments().enumerate() {
        let mark = draft.mark();
        match call.name() {
            "map" if position % 2 == 0 => expression(draft, argument, Want::TEXT),
            // Even a computed boolean became a digit here.
            "map" if OldType::of(argument) == OldType::Bool && argument.kind() != Kind::Bool => {
                draft.differs(argument, DIGITS);
                let binding = rewrite(draft, argument, Want::CONDITION);
                draft.fit(mark, argument.span(), binding, Slot::CONDITION);
                draft.insert(argument.span().end(), " ? \"1\" : \"0\"");
            }
            _ => expression(draft, argument, want.element()),
        }
    }
    Binding::Atom
}

fn check_ascii<'a>(draft: &mut Draft<'_, 'a>, call: Node<'a>) {
    if call.arguments().next().is_some_and(|text| draft.value_of(text).has(Traits::NON_ASCII)) {
        draft.differs(call, "0.11 counted bytes here, and today characters are counted");
        let message =
            format!("`{}` counted bytes in 0.11 and counts characters today, and this text is not ASCII", call.name());
        draft.error(call, message, "check the result");
    }
}

/// `file` now reads text, which it normalises; the `file*` functions still read bytes.
fn digest_of_file<'a>(draft: &mut Draft<'_, 'a>, call: Node<'a>) {
    let Some(argument) = call.arguments().next().filter(|argument| argument.peel().calls("file")) else { return };
    let outer =
        [Span::new(call.span().start(), argument.span().start()), Span::new(argument.span().end(), call.span().end())];
    if !outer.iter().any(|&span| call.tree().has_comment_in(span)) {
        draft.differs(call, "0.11 read the bytes of this file, and today it is read as text");
        draft.strip(call.span(), argument.span());
        draft.replace(argument.peel().key().span(), format!("file{}", call.name().trim_end_matches("encode")));
    }
}

/// 0.11 wrote a complaint such as `%!d(string=5)` into the result, and went on.
fn check_format<'a>(draft: &mut Draft<'_, 'a>, call: Node<'a>) {
    let Some(verbs) = verbs_of(call) else { return };
    let arguments: Vec<Node> = call.arguments().skip(1).collect();
    let suits = |(verb, argument): (&char, &Node<'a>)| match (verb, OldType::of(*argument)) {
        _ if call.name() == "formatlist" => true,
        ('v', _) => !draft.value_of(*argument).may_be(Kinds::COLLECTION),
        ('s' | 'q', OldType::Stored) | ('t', OldType::Bool) => true,
        ('d' | 'x' | 'X' | 'o' | 'b', OldType::Int) | ('f' | 'e' | 'E' | 'g' | 'G', OldType::Float) => true,
        _ => false,
    };
    let (message, help) = if verbs.len() != arguments.len() {
        (
            "this `format` has more or fewer `%` verbs than arguments, which today is an error",
            "make the verbs and the arguments match",
        )
    } else if !verbs.iter().zip(&arguments).all(suits) {
        (
            "a `%` verb in this `format` does not fit its argument, so 0.11 gave text such as `%!d(string=5)`",
            "today it gives what was meant; if the old text is in a resource's name, write that text out",
        )
    } else {
        return;
    };
    draft.differs(call, "0.11 did not convert the arguments of `format`");
    draft.error(call, message, help);
}
