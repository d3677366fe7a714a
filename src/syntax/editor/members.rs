//! The members that one body, object or list gains and loses, gathered so that they are laid out together.

use rustc_hash::FxHashSet;

use super::comments::Displaced;
use super::{EditError, Entry, Obstacle, extent, in_line, json, on_lines};
use crate::syntax::layout::{Style, aligned, indentation};
use crate::syntax::{Edit, Kind, Node, Role};

/// Where a new member goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position<'a> {
    First,
    Last,
    /// Where a person would put it: an argument after the other arguments, a block after the other
    /// blocks, and both before `lifecycle` and `depends_on`.
    Usual,
    Before(Node<'a>),
    After(Node<'a>),
}

pub(super) struct Members<'a> {
    /// A body, an object or a tuple.
    pub holder: Node<'a>,
    pub removed: FxHashSet<Node<'a>>,
    pub inserted: Vec<(Position<'a>, Entry)>,
}

impl<'a> Members<'a> {
    pub fn new(holder: Node<'a>) -> Self {
        Self { holder, removed: FxHashSet::default(), inserted: Vec::new() }
    }

    pub fn edits(mut self, displaced: &mut Displaced) -> Result<Vec<Edit>, EditError> {
        let holder = self.holder;
        let usual = [false, true].map(|is_block| {
            let is_wanted =
                |(position, entry): &(_, Entry)| *position == Position::Usual && entry.is_block() == is_block;
            if self.inserted.iter().any(is_wanted) { usual_position(holder, is_block) } else { Position::Last }
        });
        self.inserted.sort_by_key(|(position, entry)| *position == Position::Usual && entry.is_block());
        for (position, entry) in &mut self.inserted {
            match *position {
                Position::Usual => *position = usual[usize::from(entry.is_block())],
                Position::Before(member) | Position::After(member) if member.parent() != holder => {
                    *position = Position::Last;
                }
                _ => {}
            }
            if !holder.tree().is_json() && !entry.fits_in(holder.kind()) {
                return Err(Obstacle::Misfit.at(holder));
            }
        }
        Ok(if self.has_a_line_each() { on_lines::edits(&self, displaced) } else { in_line::edits(&self, displaced) })
    }

    pub fn is_file(&self) -> bool {
        self.holder.role() == Role::Root && !self.is_json()
    }

    pub fn is_json(&self) -> bool {
        self.holder.tree().is_json()
    }

    fn has_a_line_each(&self) -> bool {
        let (tree, span) = (self.holder.tree(), self.holder.span());
        let is_open = || {
            extent::clear_line_end(tree, span.start() + 1).is_some()
                && extent::clear_line_start(tree, span.end() - 1).is_some()
        };
        let is_alone = |member: Node| {
            let comma = extent::comma_after(member);
            extent::own_lines(member).is_some_and(|lines| comma.is_none_or(|comma| lines.contains(comma)))
                && !(self.holder.kind() == Kind::Tuple && extent::ends_in_heredoc(member))
        };
        self.is_file() || is_open() && (self.holder.kind() == Kind::Body || self.holder.children().all(is_alone))
    }

    pub fn style(&self) -> Style<'a> {
        self.holder.tree().style()
    }

    /// The indentation of the line on which the holder opens.
    pub fn outer_indent(&self) -> &'a str {
        indentation(self.holder.tree().text(), self.holder.span().start())
    }

    /// The indentation of a member that has a line to itself.
    pub fn indent(&self) -> String {
        match self.holder.children().next().and_then(extent::own_lines) {
            Some(lines) => indentation(self.holder.tree().text(), lines.start()).to_owned(),
            None if self.is_file() => String::new(),
            None => [self.outer_indent(), self.style().unit].concat(),
        }
    }

    /// A new member's text, to start on a line with `indent`.
    pub fn spell(&self, entry: &Entry, has_comma: bool, indent: &str) -> String {
        if self.is_json() {
            return json::spell(entry, has_comma, self.style(), indent);
        }
        self.style().apply(&aligned(&entry.spelled(self.holder.kind(), has_comma)), indent)
    }
}

fn usual_position(holder: Node<'_>, is_block: bool) -> Position<'_> {
    if holder.kind() != Kind::Body || holder.role() == Role::Root {
        return Position::Last;
    }
    let comes_before = |member: &Node| {
        !matches!(member.name(), "lifecycle" | "depends_on") && (is_block || member.kind() != Kind::Block)
    };
    holder.children().filter(comes_before).last().map_or(Position::First, Position::After)
}
