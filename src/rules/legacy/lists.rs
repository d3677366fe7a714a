//! List literals. In 0.11 an element that was a list was spliced into the list around it.

use super::coerce::Want;
use super::rewriter::{Mark, Rewriter};
use crate::analysis::{Kinds, Ty, is_plain_data};
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Kind, Node, Span};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Single,
    List,
    Unknown,
}

const SPLICED: &str = "0.11 spliced a list into the brackets around it";

impl<'a> Rewriter<'_, '_, 'a> {
    fn shape(&self, element: Node<'a>) -> Shape {
        match self.value_of(element) {
            value if value.is(Kinds::SEQUENCE) => Shape::List,
            value if value.may_be(Kinds::SEQUENCE | Kinds::UNKNOWN) => Shape::Unknown,
            _ => Shape::Single,
        }
    }

    pub fn list(&mut self, list: Node<'a>, want: Want) -> Binding {
        let elements: Vec<(Node, Shape)> = list.children().map(|element| (element, self.shape(element))).collect();
        let has = |shape| elements.iter().any(|&(_, own)| own == shape);

        if let Want::Collection(Ty::Map(_)) = want {
            return self.maps_in_brackets(list, want);
        }
        if is_plain_data(list) || !has(Shape::List) && !has(Shape::Unknown) {
            list.children().for_each(|element| self.expression(element, want.element()));
            return Binding::Atom;
        }
        self.differs(list, SPLICED);
        if self.is_flat_once_opened(list) {
            self.open_inner_brackets(list, want.element());
            return Binding::Atom;
        }
        // `flatten` opens every level, so it must not see a list that is known to hold lists.
        let holds_lists = |&(element, _): &(Node<'a>, Shape)| {
            self.value_of(element).element().may_be(Kinds::SEQUENCE) && self.value_of(element).may_be(Kinds::SEQUENCE)
        };
        let flattens = has(Shape::Unknown) && !elements.iter().any(holds_lists);
        let stays_whole = |element: Node| !Slot::OBJECT_VALUE.needs_parens(Binding::Atom, element.peel().text());
        let is_alone = matches!(elements[..], [(only, Shape::List)] if stays_whole(only))
            && !list.tree().has_comment_in(list.span());
        // Lines of single elements keep their brackets and their layout, if only lists follow them.
        let singles = elements.iter().take_while(|&&(_, shape)| shape == Shape::Single).count();
        let keeps_lines = !flattens
            && singles > 0
            && elements[singles..].iter().all(|&(_, shape)| shape == Shape::List)
            && list.span().first_byte().until(elements[0].0.span()).of(list.tree().text()).contains('\n')
            && !list.tree().has_comment_in(elements[singles - 1].0.span().until(list.span().last_byte()))
            && elements.iter().all(|(element, _)| element.kind() != Kind::Heredoc);
        let whole = self.mark();
        for (position, &(element, shape)) in elements.iter().enumerate() {
            let mark = self.mark();
            self.expression(element, if shape == Shape::Single { want.element() } else { want });
            let is_single = |position: Option<usize>| {
                position.and_then(|at| elements.get(at)).is_some_and(|&(_, shape)| shape == Shape::Single)
            };
            match shape {
                _ if flattens => {}
                Shape::Single if keeps_lines => {}
                Shape::Single => {
                    let open = if is_single(position.checked_sub(1)) { "" } else { "[" };
                    self.surround(mark, element.span(), open, if is_single(Some(position + 1)) { "" } else { "]" });
                }
                Shape::Unknown => self.surround(mark, element.span(), "flatten([", "])"),
                Shape::List
                    if self.value_of(element).may_be(Kinds::SET)
                        && !(is_alone && matches!(want, Want::Collection(_))) =>
                {
                    self.call_around(mark, element, "tolist");
                }
                Shape::List => {}
            }
        }
        if flattens {
            self.call_around(whole, list, "flatten");
        } else if keeps_lines {
            self.replace(list.span().first_byte(), "concat([");
            for (position, pair) in elements[singles - 1..].windows(2).enumerate() {
                let separator =
                    if position == 0 { format!(",{}], ", self.line_break(list, 0)) } else { ", ".to_owned() };
                self.replace(pair[0].0.span().until(pair[1].0.span()), separator);
            }
            self.replace(Span::new(elements[elements.len() - 1].0.span().end(), list.span().end()), ")");
        } else if is_alone {
            self.drop_brackets(list, elements[0].0);
        } else {
            self.replace(list.span().first_byte(), "concat(");
            self.replace(list.span().last_byte(), ")");
        }
        Binding::Atom
    }

    fn drop_brackets(&mut self, list: Node<'a>, only: Node<'a>) {
        self.replace(Span::new(list.span().start(), only.span().start()), "");
        self.replace(Span::new(only.span().end(), list.span().end()), "");
    }

    /// Whether every inner list is a literal, so that removing its brackets is all that it takes.
    fn is_flat_once_opened(&self, list: Node<'a>) -> bool {
        list.children().all(|element| match element.kind() {
            Kind::Tuple => {
                element.children().next().is_some()
                    && !element.tree().has_comment_in(element.span())
                    && self.is_flat_once_opened(element)
            }
            _ => self.shape(element) == Shape::Single,
        })
    }

    fn open_inner_brackets(&mut self, list: Node<'a>, want: Want) {
        for element in list.children() {
            match (element.kind(), element.children().next(), element.children().last()) {
                (Kind::Tuple, Some(first), Some(last)) => {
                    self.replace(Span::new(element.span().start(), first.span().start()), "");
                    self.open_inner_brackets(element, want);
                    self.replace(Span::new(last.span().end(), element.span().end()), "");
                }
                _ => self.expression(element, want),
            }
        }
    }

    /// Where a map was expected, 0.11 merged a list of maps.
    fn maps_in_brackets(&mut self, list: Node<'a>, want: Want) -> Binding {
        self.differs(list, "0.11 took a map in brackets for the map itself");
        list.children().for_each(|element| self.expression(element, want));
        self.merge_in_place_of(list);
        Binding::Atom
    }

    fn merge_in_place_of(&mut self, list: Node<'a>) {
        let (open, close) = match list.children().collect::<Vec<_>>()[..] {
            [] => ("{", "}"),
            [only]
                if !list.tree().has_comment_in(Span::new(list.span().start(), only.span().start()))
                    && !list.tree().has_comment_in(Span::new(only.span().end(), list.span().end())) =>
            {
                return self.drop_brackets(list, only);
            }
            _ => ("merge(", ")"),
        };
        self.replace(list.span().first_byte(), open);
        self.replace(list.span().last_byte(), close);
    }

    /// In half-migrated code: brackets that make an argument of type `ty` fail.
    pub fn splice_nested_lists(&mut self, mark: Mark, list: Node<'a>, ty: &Ty) {
        let is_map = |element: Node<'a>| self.value_of(element).is(Kinds::MAPPING);
        let lists = || {
            list.children().filter(|&element| {
                !matches!(element.kind(), Kind::String | Kind::Number) && self.shape(element) == Shape::List
            })
        };
        match (ty, lists().next()) {
            (Ty::Map(_), _) if list.children().next().is_some() && list.children().all(is_map) => {
                self.merge_in_place_of(list)
            }
            (Ty::Map(_), _) | (_, None) => {}
            (_, Some(only))
                if list.children().count() == 1
                    && !list.tree().has_comment_in(list.span())
                    && !only.text().contains('\n') =>
            {
                self.drop_brackets(list, only)
            }
            _ => drop(self.call_around(mark, list, "flatten")),
        }
    }
}
