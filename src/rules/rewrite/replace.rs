//! Turns a match into edits. What the pattern and the replacement have in common is not touched.

use super::term::{head_of, word_of};
use super::{Match, Rewrite, Term};
use crate::analysis::Index;
use crate::rules::names::Unknown;
use crate::rules::snippet::Snippet;
use crate::syntax::layout::{self, Style};
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Edit, Editor, Kind, Node, Patch, Role};
use crate::workspace::File;

/// A hole that is used twice doubles the text at each level of nested matches.
const MAX_GROWTH: usize = 1 << 18;

pub struct Writer<'r, 'a> {
    pub rewrite: &'r Rewrite,
    pub file: &'a File,
    pub index: Option<&'r Index<'a>>,
}

fn by_hand(reason: impl ToString) -> Unknown {
    Unknown { reason: reason.to_string(), help: "change it by hand".to_owned() }
}

impl<'a> Writer<'_, 'a> {
    /// The edits for the matches at or below the expression that holds `found`.
    pub fn edits(&self, found: &Match<'_, 'a>) -> Result<Vec<Edit>, Unknown> {
        let mut editor = Editor::new();
        self.replace(found, &mut editor)?;
        let edits = editor.finish().map_err(by_hand)?.edits.into_iter().map(|(_, edit)| edit);
        Ok(edits.filter(|edit| edit.span.of(self.file.text()) != edit.text).collect())
    }

    fn replace(&self, found: &Match<'_, 'a>, editor: &mut Editor<'a>) -> Result<(), Unknown> {
        let (pattern, replacement) = (self.rewrite.pattern.root().peel(), self.rewrite.replacement.root());
        if self.have_one_shape(pattern, replacement) {
            self.check(found)?;
            return self.replace_parts(found, pattern, replacement, found.term.node, editor);
        }
        editor.replace(found.term.node, self.code_of(Term::of(found.term.node))?);
        Ok(())
    }

    fn have_one_shape(&self, pattern: Node, replacement: Node) -> bool {
        use Kind::*;
        matches!(
            pattern.kind(),
            Call { .. } | Binary(_) | Conditional | Not | Negate | Tuple | Object | Item | For { .. }
        ) && head_of(pattern) == head_of(replacement)
            && pattern.children().map(Node::role).eq(replacement.children().map(Node::role))
    }

    fn replace_parts(
        &self,
        found: &Match<'_, 'a>,
        pattern: Node,
        replacement: Node,
        code: Node<'a>,
        editor: &mut Editor<'a>,
    ) -> Result<(), Unknown> {
        for ((old, new), part) in pattern.children().zip(replacement.children()).zip(code.children()) {
            if Term::of(old).canonical() == Term::of(new).canonical() {
                self.replace_within(part, editor)?;
            } else if self.have_one_shape(old.peel(), new) {
                self.replace_parts(found, old.peel(), new, part.peel(), editor)?;
            } else if new.kind() == Kind::Word && part.kind() == Kind::Word {
                editor.rename(part, &self.word(found, new));
            } else if new.kind() == Kind::Word {
                editor.replace(part, Code::string(&self.word(found, new)));
            } else {
                editor.replace(part, self.render(found, new)?);
            }
        }
        Ok(())
    }

    fn replace_within(&self, node: Node<'a>, editor: &mut Editor<'a>) -> Result<(), Unknown> {
        // Matches may be nested as deeply as the code is.
        let replace = |inner| stacker::maybe_grow(1 << 18, 4 << 20, || self.replace(inner, editor));
        self.rewrite.matches_in(Term::of(node)).iter().try_for_each(replace)
    }

    /// A copy of some code, with the matches in it replaced.
    fn code_of(&self, term: Term<'a>) -> Result<Code, Unknown> {
        let matches = self.rewrite.matches_in(term);
        let start = matches.first().filter(|found| found.term.node == term.node);
        if let Some(found) = start {
            self.check(found)?;
        }
        let text = match (start, term.node.kind()) {
            (Some(found), _) if found.term == term => return self.render(found, self.rewrite.replacement.root()),
            (None, _) if matches.is_empty() && term.is_whole() => match Code::of(term.node) {
                // `terraform fmt` puts that space after `${`, and not everywhere.
                code if code.text().starts_with("- ") => code.text().to_owned(),
                code => return Ok(code),
            },
            (_, Kind::Traversal) => {
                let base = match start {
                    Some(found) => self.render(found, self.rewrite.replacement.root())?,
                    None => self.code_of(Term::of(term.children().next().unwrap_or(term.node)))?,
                };
                let steps = term.steps().skip(start.map_or(0, |found| found.term.steps().count()));
                steps.map(|step| self.step(step)).try_fold(base.fitted(Slot::BASE), |text, step| Ok(text + &step?))?
            }
            _ => {
                let mut editor = Editor::new();
                self.replace_within(term.node, &mut editor)?;
                let edits = editor.finish().map_err(by_hand)?.edits;
                if self.file.tree().is_ok_and(|tree| tree.is_json()) {
                    return Err(by_hand("in JSON, a match inside another cannot be moved"));
                }
                let text = Patch::excerpt(self.file.text(), term.span(), edits.iter().map(|(_, edit)| edit));
                Style::of(self.file.text()).to_plain(&text, layout::indentation(self.file.text(), term.span().start()))
            }
        };
        Code::parse(&text).map_err(by_hand)
    }

    fn step(&self, step: Node<'a>) -> Result<String, Unknown> {
        Ok(match step.kind() {
            Kind::Field => format!(".{}", step.text()),
            Kind::Index => format!("[{}]", self.code_of(Term::of(step.value()))?.fitted(Slot::ELEMENT)),
            _ => step.text().to_owned(),
        })
    }

    /// A word of the replacement, as it is spelled for this match.
    fn word(&self, found: &Match<'_, 'a>, word: Node) -> String {
        let bound = found.bindings.get(word.text()).filter(|_| self.rewrite.replacement.is_variable(word));
        bound.map_or(word.text().into(), |term| word_of(term.node).unwrap_or(term.text().into())).into_owned()
    }

    /// A part of the replacement, with its holes filled.
    fn render(&self, found: &Match<'_, 'a>, part: Node) -> Result<Code, Unknown> {
        let bound = |node: Node| found.bindings.get(node.text()).filter(|_| self.rewrite.replacement.is_variable(node));
        let (mut edits, mut fillings) = (Vec::new(), Vec::<(Term, Code)>::new());
        for (hole, term) in part.descendants().filter_map(|node| Some((node, bound(node)?))) {
            if matches!(term.node.kind(), Kind::Word | Kind::Field) {
                edits.push(Edit::replace(hole.span(), self.word(found, hole)));
                continue;
            }
            let known = fillings.iter().find(|(own, _)| *own == term).map(|(_, code)| Ok(code.clone()));
            let code = known.unwrap_or_else(|| stacker::maybe_grow(1 << 18, 4 << 20, || self.code_of(term)))?;
            if hole == part {
                return Ok(code);
            }
            edits.push(match as_text(hole, &code) {
                Some(text) => Edit::replace(hole.parent().span(), text),
                None if hole.role() == Role::Base => {
                    Edit::replace(hole.span(), as_base(&code, hole.later_siblings().next()))
                }
                None => Edit::replace(hole.span(), code.fitted(Slot::of(hole))),
            });
            fillings.push((term, code));
        }
        let text = Patch::excerpt(part.tree().text(), part.span(), &edits);
        if text.len() > MAX_GROWTH + self.file.text().len() {
            return Err(by_hand("the result would be too long"));
        }
        Code::parse(&text).map_err(by_hand)
    }

    /// The reference that starts at `name`, as it is spelled for this match.
    pub(super) fn spelled_reference(&self, found: &Match<'_, 'a>, name: Node) -> Option<Snippet> {
        let words = name.parent().children().take_while(|part| matches!(part.kind(), Kind::Name | Kind::Field));
        Snippet::parse(&words.map(|word| self.word(found, word)).collect::<Vec<_>>().join(".")).ok()
    }
}

/// `code` as the start of a traversal. A bracket ends `.*`, so `a.*.id[0]` needs no parentheses, unlike `a[*].id`.
fn as_base(code: &Code, next_step: Option<Node>) -> String {
    let has_only_legacy_splat = |snippet: Snippet| {
        snippet.node().kind() == Kind::Traversal && snippet.node().children().all(|step| step.kind() != Kind::Splat)
    };
    let is_ended = next_step.is_some_and(|step| step.kind() == Kind::Index)
        && code.text().contains(".*")
        && Snippet::parse(code.text()).is_ok_and(has_only_legacy_splat);
    if is_ended { code.text().to_owned() } else { code.fitted(Slot::BASE) }
}

/// A plain string in `"${$hole}-x"` becomes part of the text.
fn as_text(hole: Node, code: &Code) -> Option<String> {
    let text = code.text().strip_prefix('"')?.strip_suffix('"').filter(|text| !text.contains(['$', '%', '{', '"']))?;
    let has_marker =
        |part: Node| part.text().contains('~') || part.kind() == Kind::Text && part.text().ends_with(['$', '%']);
    let template =
        Some(hole.parent()).filter(|part| part.role() == Role::Part && part.kind() == Kind::Interpolation)?.parent();
    (!template.children().any(has_marker)).then(|| text.to_owned())
}
