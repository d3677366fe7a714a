//! List literals. In 0.11 an element that was a list was spliced into the list around it.

use super::expression::expression;
use crate::analysis::{Kinds, Ty, is_plain_data};
use crate::rules::legacy::draft::Draft;
use crate::rules::legacy::structure::brackets;
use crate::rules::legacy::want::Want;
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Code, Kind, Node, Span};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Single,
    List,
    Unknown,
}

#[derive(Clone, Copy)]
struct Element<'a> {
    node: Node<'a>,
    shape: Shape,
    is_set: bool,
    holds_lists: bool,
}

impl<'a> Element<'a> {
    fn of(draft: &Draft<'_, 'a>, node: Node<'a>) -> Self {
        let value = draft.value_of(node);
        let shape = match value {
            _ if value.is(Kinds::SEQUENCE) => Shape::List,
            _ if value.may_be(Kinds::SEQUENCE | Kinds::UNKNOWN) => Shape::Unknown,
            _ => Shape::Single,
        };
        let holds_lists = value.may_be(Kinds::SEQUENCE) && value.element().may_be(Kinds::SEQUENCE);
        Self { node, shape, is_set: value.may_be(Kinds::SET), holds_lists }
    }

    fn rewrite(self, draft: &mut Draft<'_, 'a>, want_of_list: Want) {
        expression(draft, self.node, if self.shape == Shape::Single { want_of_list.element() } else { want_of_list });
    }
}

pub fn list<'a>(draft: &mut Draft<'_, 'a>, list: Node<'a>, want: Want) -> Binding {
    if matches!(want, Want::Collection(Ty::Map(_))) || is_a_json_map(draft, list) {
        draft.differs(list, "0.11 took a map in brackets for the map itself");
        list.children().for_each(|element| expression(draft, element, want));
        brackets::merge(draft, list);
        return Binding::Atom;
    }
    if let Some(dropped) = list.children().find(|element| element.kind() == Kind::Bool && draft.is_in_json()) {
        draft.differs(dropped, "0.11 left the booleans out of a list in JSON");
        draft.error(dropped, "0.11 left the booleans out of a list in JSON", "remove them, or write them as strings");
    }
    let elements: Vec<Element> = list.children().map(|element| Element::of(draft, element)).collect();
    if is_plain_data(list) || elements.iter().all(|element| element.shape == Shape::Single) {
        list.children().for_each(|element| expression(draft, element, want.element()));
        return Binding::Atom;
    }
    draft.differs(list, "0.11 spliced a list into the brackets around it");
    let mark = draft.mark();
    // `flatten` opens every level, so it must not see a list that is known to hold lists.
    let flattens = elements.iter().any(|element| element.shape == Shape::Unknown)
        && !elements.iter().any(|element| element.holds_lists);
    match elements[..] {
        _ if is_flat_once_opened(draft, list) => open_inner_brackets(draft, list, want.element()),
        [only] if only.shape == Shape::List && can_stand_alone(draft, list, only, want) => {
            only.rewrite(draft, want);
            if only.is_set && !matches!(want, Want::Collection(_)) {
                draft.call_around(mark, only.node, "tolist");
            }
            brackets::open(draft, list);
        }
        _ if draft.is_in_json() || !flattens && starts_with_lines(list, &elements) => {
            let code = concatenation(draft, &elements, want);
            draft.editor.replace(list, code);
        }
        _ if flattens => {
            elements.iter().for_each(|element| element.rewrite(draft, want));
            draft.call_around(mark, list, "flatten");
        }
        _ => concatenate_in_place(draft, list, &elements, want),
    }
    Binding::Atom
}

/// 0.11 read a JSON list of objects as it read repeated blocks, which outside a resource made one map.
fn is_a_json_map<'a>(draft: &Draft<'_, 'a>, list: Node<'a>) -> bool {
    draft.is_in_json()
        && list.parent().kind() == Kind::Attribute
        && matches!(list.top_level().name(), "variable" | "locals" | "module" | "output")
        && list.children().next().is_some()
        && list.children().all(|element| element.kind() == Kind::Object)
}

fn can_stand_alone(draft: &Draft, list: Node, only: Element, want: Want) -> bool {
    !Slot::OBJECT_VALUE.needs_parens(Binding::Atom, only.node.peel().text())
        && !list.tree().has_comment_in(list.span())
        && (!draft.is_in_json() || !only.is_set || matches!(want, Want::Collection(_)))
}

/// Whether the list opens with single elements on lines of their own, and has only lists after them.
fn starts_with_lines(list: Node, elements: &[Element]) -> bool {
    let singles = elements.iter().take_while(|element| element.shape == Shape::Single).count();
    singles > 0
        && elements[singles..].iter().all(|element| element.shape == Shape::List)
        && list.span().first_byte().until(elements[0].node.span()).of(list.tree().text()).contains('\n')
        && !list.tree().has_comment_in(list.span())
}

/// `concat([a, b], c)` for `[a, b, c]`, written anew.
fn concatenation<'a>(draft: &mut Draft<'_, 'a>, elements: &[Element<'a>], want: Want) -> Code {
    let mut lists = Vec::new();
    for run in elements.chunk_by(|a, b| a.shape == Shape::Single && b.shape == Shape::Single) {
        let codes = run.iter().map(|element| draft.changed_code(element.node, |draft| element.rewrite(draft, want)));
        match run[0].shape {
            Shape::Single => lists.push(Code::tuple(codes)),
            Shape::Unknown => lists.push(Code::call("flatten", [Code::tuple(codes)])),
            Shape::List if run[0].is_set => lists.push(Code::call("tolist", codes)),
            Shape::List => lists.extend(codes),
        }
    }
    if lists.len() == 1 { lists.swap_remove(0) } else { Code::call("concat", lists) }
}

/// The same, with the commas, line breaks and comments of the list.
fn concatenate_in_place<'a>(draft: &mut Draft<'_, 'a>, list: Node<'a>, elements: &[Element<'a>], want: Want) {
    for run in elements.chunk_by(|a, b| a.shape == Shape::Single && b.shape == Shape::Single) {
        let (mark, span) = (draft.mark(), run[0].node.span().through(run[run.len() - 1].node.span()));
        run.iter().for_each(|element| element.rewrite(draft, want));
        match run[0].shape {
            Shape::Single => draft.surround(mark, span, "[", "]"),
            Shape::Unknown => draft.surround(mark, span, "flatten([", "])"),
            Shape::List if run[0].is_set => draft.surround(mark, span, "tolist(", ")"),
            Shape::List => {}
        }
    }
    draft.replace(list.span().first_byte(), "concat(");
    draft.replace(list.span().last_byte(), ")");
}

/// Whether every inner list is a literal, so that removing its brackets is all that it takes.
fn is_flat_once_opened<'a>(draft: &Draft<'_, 'a>, list: Node<'a>) -> bool {
    list.children().all(|element| match element.kind() {
        Kind::Tuple => {
            contents(element).is_some()
                && !element.tree().has_comment_in(element.span())
                && is_flat_once_opened(draft, element)
        }
        _ => Element::of(draft, element).shape == Shape::Single,
    })
}

fn open_inner_brackets<'a>(draft: &mut Draft<'_, 'a>, list: Node<'a>, want: Want) {
    for element in list.children() {
        match contents(element).filter(|_| element.kind() == Kind::Tuple) {
            Some(contents) => {
                open_inner_brackets(draft, element, want);
                draft.strip(element.span(), contents);
            }
            None => expression(draft, element, want),
        }
    }
}

fn contents(list: Node) -> Option<Span> {
    Some(list.children().next()?.span().through(list.children().last()?.span()))
}
