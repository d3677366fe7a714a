//! Functions that were removed, or that take their arguments differently today.

use super::coerce::{DIGITS, Want};
use super::rewriter::Rewriter;
use super::stringify::Purpose;
use crate::analysis::functions::{Param, signature, verbs_of};
use crate::analysis::{Kinds, OldType, Traits, Value};
use crate::rules::syntax::{collection_call, two_argument_lookup};
use crate::syntax::parens::Binding;
use crate::syntax::{Kind, Node, Span};

impl<'a> Rewriter<'_, '_, 'a> {
    pub fn call(&mut self, call: Node<'a>, want: Want) -> Binding {
        let (mark, name) = (self.mark(), call.name());
        if self.reads_own_instance(call) {
            return Binding::Atom;
        }
        match name {
            "list" | "map" => return self.collection(call, want),
            "format" | "formatlist" => self.check_format(call),
            "md5" | "sha1" | "sha256" | "sha512" | "base64sha256" | "base64sha512" | "base64encode" => {
                self.digest_of_file(call)
            }
            "length" | "substr"
                if call.arguments().next().is_some_and(|text| self.value_of(text).has(Traits::NON_ASCII)) =>
            {
                self.differs(call, "0.11 counted bytes here, and today characters are counted");
                self.error(
                    call,
                    format!("`{name}` counted bytes in 0.11 and counts characters today, and this text is not ASCII"),
                    "check the result",
                );
            }
            "lookup" => self.edits.extend(two_argument_lookup::edits(call).into_iter().flatten()),
            _ => {}
        }
        if let Some(conversion) = name.strip_prefix("__builtin_") {
            self.proves_legacy();
            let target = conversion.rsplit("To").next().unwrap_or_default();
            self.replace(
                call.key().span(),
                match target {
                    "String" => "tostring",
                    "Bool" => "tobool",
                    _ => "tonumber",
                },
            );
        }
        for (position, argument) in call.arguments().enumerate() {
            self.argument(call, signature(name).param(position), argument);
        }
        // These gave an empty result if all their arguments were empty. Today that is an error,
        // as `element` of an empty list always was.
        if matches!(name, "coalesce" | "coalescelist")
            && self.may_be_all_empty(call)
            && !(name == "coalescelist" && call.parent().calls("element"))
        {
            self.surround(mark, call.span(), "try(", if name == "coalesce" { ", \"\")" } else { ", [])" });
        }
        Binding::Atom
    }

    /// A variable with no value in sight is taken not to be empty, unless a `""` says that it may be.
    fn may_be_all_empty(&self, call: Node<'a>) -> bool {
        let mut constants = call.arguments().filter_map(Node::string).peekable();
        self.value_of(call).has(Traits::EMPTY) || constants.peek().is_some() && constants.all(|text| text.is_empty())
    }

    fn argument(&mut self, call: Node<'a>, param: Param, argument: Node<'a>) {
        let (mark, name) = (self.mark(), call.name());
        let value = || self.value_of(argument);
        let is_typed = |value: Value| value.may_be(Kinds::NUMBER | Kinds::BOOL);
        let (want, purpose) = match param {
            Param::Text => (Want::TEXT, None),
            // `element` alone read its index in base ten.
            Param::Whole if name == "element" => (Want::FLOAT, None),
            Param::Whole => (Want::INTEGER, None),
            Param::Fraction => (Want::FLOAT, None),
            Param::Truth => (Want::CONDITION, None),
            Param::Compared => (Want::STRING, None),
            Param::Unified if name == "coalesce" => (Want::Text { exact: is_typed(value()) }, None),
            Param::Unified if name == "lookup" && OldType::of(argument) == OldType::Float => (Want::STRING, None),
            Param::Sized | Param::Encoded if value().is(Kinds::PRIMITIVE) => (Want::STRING, None),
            Param::Formatted if !value().may_be(Kinds::COLLECTION) => {
                (if OldType::of(argument) == OldType::Stored { Want::TEXT } else { Want::Anything }, None)
            }
            Param::Encoded | Param::Searched => (Want::Anything, Some(Purpose::Everything)),
            Param::Opaque if name == "transpose" => (Want::Anything, Some(Purpose::Digits)),
            Param::Texts | Param::Formatted => (Want::Anything, Some(Purpose::Digits)),
            // A list cannot hold both today, nor a digit beside a word.
            Param::Unified | Param::Levelled | Param::Opaque
                if self
                    .value_of(call)
                    .holds(&|part| part.kinds.contains(Kinds::NUMBER | Kinds::BOOL) || part.is_mixed_digit())
                    && name != "lookup" =>
            {
                (Want::Anything, Some(Purpose::Everything))
            }
            _ => (Want::Anything, None),
        };
        let needs_order =
            matches!(name, "element" | "concat" | "slice" | "index" | "coalescelist" | "formatlist" | "zipmap");
        let is_set = needs_order && value().may_be(Kinds::SET);
        self.expression(argument, want);
        purpose.into_iter().for_each(|purpose| self.stringify(argument, purpose));
        if is_set {
            self.set_as_list(argument);
            self.call_around(mark, argument, "tolist");
        }
    }

    pub fn set_as_list(&mut self, node: Node<'a>) {
        self.note(
            node,
            "this is a set, which 0.11 ordered by hash and today is ordered by value",
            "if it has several elements, check that their order does not matter",
        );
    }

    /// `list()` and `map()` become literals.
    fn collection(&mut self, call: Node<'a>, want: Want) -> Binding {
        match collection_call::edits(call, "", "") {
            Some(edits) => self.edits.extend(edits),
            None => self.error(call, "`map` needs a value for each key", "add the missing argument"),
        }
        for (position, argument) in call.arguments().enumerate() {
            let mark = self.mark();
            match call.name() {
                "map" if position % 2 == 0 => self.expression(argument, Want::TEXT),
                // Even a computed boolean became a digit here.
                "map" if OldType::of(argument) == OldType::Bool && argument.kind() != Kind::Bool => {
                    self.differs(argument, DIGITS);
                    let binding = self.rewrite(argument, Want::CONDITION);
                    self.fit(mark, argument.span(), binding, crate::syntax::parens::Slot::CONDITION);
                    self.insert(argument.span().end(), " ? \"1\" : \"0\"");
                }
                _ => self.expression(argument, want.element()),
            }
        }
        Binding::Atom
    }

    /// `file` now reads text, which it normalises; the `file*` functions still read bytes.
    fn digest_of_file(&mut self, call: Node<'a>) {
        let Some(argument) = call.arguments().next().filter(|argument| argument.peel().calls("file")) else { return };
        let (file, function) = (argument.peel(), call.name().trim_end_matches("encode"));
        let outer = [
            Span::new(call.span().start(), argument.span().start()),
            Span::new(argument.span().end(), call.span().end()),
        ];
        if !outer.iter().any(|&span| call.tree().has_comment_in(span)) {
            outer.into_iter().for_each(|span| self.replace(span, ""));
            self.replace(file.key().span(), format!("file{function}"));
        }
    }

    /// 0.11 wrote a complaint such as `%!d(string=5)` into the result, and went on.
    fn check_format(&mut self, call: Node<'a>) {
        let Some(verbs) = verbs_of(call) else { return };
        let arguments: Vec<Node> = call.arguments().skip(1).collect();
        let suits = |(verb, argument): (&char, &Node<'a>)| match (verb, OldType::of(*argument)) {
            _ if call.name() == "formatlist" => true,
            ('v', _) => !self.value_of(*argument).may_be(Kinds::COLLECTION),
            ('s' | 'q', OldType::Stored) | ('t', OldType::Bool) => true,
            ('d' | 'x' | 'X' | 'o' | 'b', OldType::Int) | ('f' | 'e' | 'E' | 'g' | 'G', OldType::Float) => true,
            _ => false,
        };
        let (message, help) = match () {
            () if verbs.len() != arguments.len() => (
                "this format has more or fewer verbs than arguments, which today is an error",
                "make the verbs and the arguments match",
            ),
            () if !verbs.iter().zip(&arguments).all(suits) => (
                "a verb of this format does not suit its argument, so 0.11 gave text such as `%!d(string=5)`",
                "today it gives what was meant; if the old text is in a resource's name, write that text out",
            ),
            () => return,
        };
        self.differs(call, "0.11 did not convert the arguments of `format`");
        self.error(call, message, help);
    }
}
