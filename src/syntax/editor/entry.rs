//! An argument, block or list element that is on its way into a file, with its comments.

use super::{Code, extent, json};
use crate::syntax::layout::{PLAIN_UNIT, Style, aligned, formatted, indentation};
use crate::syntax::parens::Slot;
use crate::syntax::{self, Argument, FileId, Grammar, Kind, Node, Span, SyntaxError, literal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(super) form: Form,
    /// The comments on the lines above it.
    pub(super) above: Vec<String>,
    /// The comments after it on its last line.
    pub(super) beside: Vec<String>,
    /// Whether a blank line goes before it. By default one goes around each block.
    pub(super) is_set_apart: Option<bool>,
}

/// All text is in the plain style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Argument {
        key: Key,
        value: Code,
    },
    /// `rest` is the labels and the body.
    Block {
        type_name: String,
        rest: String,
    },
    Element(Code),
    /// Nothing but the comments above.
    Comments,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Key {
    /// `None` if it is computed.
    pub name: Option<String>,
    /// How an object spells it.
    pub text: String,
}

impl Key {
    fn named(name: &str) -> Self {
        Self { name: Some(name.to_owned()), text: literal::key(name).into_owned() }
    }
}

impl From<Form> for Entry {
    fn from(form: Form) -> Self {
        Self { form, above: Vec::new(), beside: Vec::new(), is_set_apart: None }
    }
}

/// Making one.
impl Entry {
    pub fn argument(name: &str, value: Code) -> Self {
        Form::Argument { key: Key::named(name), value }.into()
    }

    pub fn block(type_name: &str, labels: &[&str], entries: impl IntoIterator<Item = Entry>) -> Self {
        let labels: String = labels.iter().map(|label| literal::quote(label) + " ").collect();
        Form::Block { type_name: type_name.to_owned(), rest: labels + &enclosed(Kind::Body, entries) }.into()
    }

    pub fn element(value: Code) -> Self {
        Form::Element(value).into()
    }

    /// Reads arguments and blocks, and formats them. An error's span is in `text`.
    pub fn parse(text: &str) -> Result<Vec<Self>, SyntaxError> {
        let parse = |text: &str| syntax::parse(FileId(0), format!("{text}\n").into(), Grammar::Hcl);
        parse(text)?;
        Ok(Self::all_in(parse(&formatted(text))?.root()))
    }

    /// A copy of a member of a body, object or list, with the comments that are about it.
    pub fn of(member: Node) -> Self {
        if member.tree().is_json() {
            return json::read_entry(member);
        }
        let (tree, span, whole) = (member.tree(), member.span(), extent::with_comments(member));
        let comments = |start, end| comment_texts(member, Span::new(start, end));
        let mut above = comments(whole.start(), span.start());
        let form = match Argument::cast(member) {
            Some(argument) => {
                above.extend(comments(argument.key().span().end(), argument.value().span().start()));
                let text = match argument.name() {
                    Some(name) if member.kind() == Kind::Attribute => literal::key(&name).into_owned(),
                    _ => Code::of(argument.key()).text().to_owned(),
                };
                let key = Key { name: argument.name().map(Into::into), text };
                Form::Argument { key, value: Code::of(argument.value()) }
            }
            None if member.kind() == Kind::Block => {
                let rest = member.text()[member.name().len()..].trim_start();
                let rest = tree.style().to_plain(rest, indentation(tree.text(), span.start()));
                Form::Block { type_name: member.name().to_owned(), rest }
            }
            None => Form::Element(Code::of(member)),
        };
        Self { form, above, beside: comments(span.end(), whole.end()), is_set_apart: None }
    }

    /// A copy of all that is in a body, object or list, with every comment and the blank lines.
    pub fn all_in(holder: Node) -> Vec<Self> {
        if holder.tree().is_json() {
            return holder.children().map(Self::of).collect();
        }
        let text = holder.tree().text();
        let is_set_apart = |start: usize| Some(extent::has_blank_line(&text[text[..start].trim_end().len()..start]));
        let add_loose_comments = |entries: &mut Vec<Self>, gap: Span| {
            for comment in holder.tree().comments_in(gap) {
                let above = vec![comment.of(text).trim_end().to_owned()];
                entries.push(Self { above, is_set_apart: is_set_apart(comment.start()), ..Form::Comments.into() });
            }
        };
        let (mut entries, mut done) = (Vec::new(), holder.span().start());
        for member in holder.children() {
            let whole = extent::with_comments(member);
            add_loose_comments(&mut entries, Span::new(done, whole.start()));
            entries.push(Self { is_set_apart: is_set_apart(whole.start()), ..Self::of(member) });
            done = whole.end();
        }
        add_loose_comments(&mut entries, Span::new(done, holder.span().end()));
        entries
    }

    /// The text of a new file.
    pub fn file(entries: impl IntoIterator<Item = Entry>) -> String {
        aligned(&lines(Kind::Body, entries)) + "\n"
    }
}

/// Changing one.
impl Entry {
    /// With another key, or another type if it is a block.
    pub fn renamed(mut self, name: &str) -> Self {
        match &mut self.form {
            Form::Argument { key, .. } => *key = Key::named(name),
            Form::Block { type_name, .. } => name.clone_into(type_name),
            Form::Element(_) | Form::Comments => {}
        }
        self
    }

    /// With another value. A block has none, and stays as it is.
    pub fn with_value(mut self, new: Code) -> Self {
        if let Form::Argument { value, .. } | Form::Element(value) = &mut self.form {
            *value = new;
        }
        self
    }

    pub fn under_comment(mut self, text: &str) -> Self {
        self.above.extend(text.split(['\r', '\n']).map(|line| format!("# {line}").trim_end().to_owned()));
        self
    }

    /// With the comments of the entry whose place it takes.
    pub fn with_comments_of(self, old: Self) -> Self {
        Self { above: old.above, beside: old.beside, ..self }
    }

    /// With a blank line before it.
    pub fn set_apart(self) -> Self {
        Self { is_set_apart: Some(true), ..self }
    }

    /// The same lines, as a comment.
    pub fn commented_out(self) -> Self {
        let code = Self { above: Vec::new(), ..self.clone() }.spelled(Kind::Body, false);
        let is_set_apart = self.is_set_apart.or(self.is_block().then_some(true));
        Self { above: self.above, is_set_apart, ..Form::Comments.into() }.under_comment(&aligned(&code))
    }
}

/// Writing one.
impl Entry {
    pub fn name(&self) -> Option<&str> {
        match &self.form {
            Form::Argument { key, .. } => key.name.as_deref(),
            Form::Block { type_name, .. } => Some(type_name),
            Form::Element(_) | Form::Comments => None,
        }
    }

    pub fn is_block(&self) -> bool {
        matches!(self.form, Form::Block { .. })
    }

    pub(super) fn is_code(&self) -> bool {
        self.form != Form::Comments
    }

    /// Whether it can be a member of a holder of this kind.
    pub(super) fn fits_in(&self, holder: Kind) -> bool {
        match (&self.form, holder) {
            (Form::Comments, _) | (Form::Element(_), Kind::Tuple) | (Form::Argument { .. }, Kind::Object) => true,
            (_, Kind::Body) => self.name().is_some_and(literal::is_identifier),
            _ => false,
        }
    }

    pub(super) fn wants_blank_line(&self, follows_block: bool) -> bool {
        self.is_set_apart.unwrap_or(follows_block || self.is_block())
    }

    /// Its lines as a member of a holder of this kind.
    pub(super) fn spelled(&self, holder: Kind, has_comma: bool) -> String {
        let mut lines = self.above.clone();
        let mut beside = self.beside.join(" ");
        let mut comma = if has_comma { "," } else { "" };
        let code = match &self.form {
            Form::Comments => return lines.join("\n"),
            Form::Block { type_name, rest } => format!("{type_name} {rest}"),
            Form::Element(value) => value.fitted(Slot::ELEMENT),
            Form::Argument { key, value } => {
                let text = value.fitted_at_line_end();
                if text.starts_with("<<") && text == value.text() {
                    // Nothing may follow a heredoc's marker.
                    lines.extend((!beside.is_empty()).then(|| std::mem::take(&mut beside)));
                    comma = "";
                }
                format!("{} = {text}", key.name.as_ref().filter(|_| holder == Kind::Body).unwrap_or(&key.text))
            }
        };
        lines.push(format!("{code}{comma} {beside}").trim_end().to_owned());
        lines.join("\n")
    }
}

fn comment_texts(node: Node, span: Span) -> Vec<String> {
    let tree = node.tree();
    tree.comments_in(span).iter().map(|comment| comment.of(tree.text()).trim_end().to_owned()).collect()
}

fn lines(holder: Kind, entries: impl IntoIterator<Item = Entry>) -> String {
    let (mut text, mut follows_block) = (String::new(), false);
    for entry in entries {
        if !text.is_empty() {
            text += if entry.wants_blank_line(follows_block) { "\n\n" } else { "\n" };
        }
        text += &entry.spelled(holder, holder == Kind::Tuple);
        follows_block = entry.is_block();
    }
    text
}

/// A body, object or list with one member a line.
pub(super) fn enclosed(holder: Kind, entries: impl IntoIterator<Item = Entry>) -> String {
    let (open, close) = if holder == Kind::Tuple { ('[', ']') } else { ('{', '}') };
    match lines(holder, entries) {
        lines if lines.is_empty() => format!("{open}{close}"),
        lines => aligned(&format!("{open}\n{PLAIN_UNIT}{}\n{close}", Style::PLAIN.apply(&lines, PLAIN_UNIT))),
    }
}
