//! The editor's work in Terraform's JSON syntax.
//!
//! A file of blocks has no nodes for the levels of keys above each block. So its members are laid out
//! on a second tree of the same text, in which everything is plain data.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{expression_in, parse_expression};
use super::comments::Displaced;
use super::entry::Form;
use super::flatten::{escape_template_text, without_line_breaks};
use super::members::{Members, Position};
use super::{Code, EditError, Entry, Obstacle};
use crate::syntax::json::Strings;
use crate::syntax::layout::{self, Style, indentation};
use crate::syntax::lexer::{TokenKind, tokenize_template};
use crate::syntax::{self, Argument, Block, Edit, FileId, Grammar, Kind, Node, Place, Role, Span, Tree, literal};

pub(super) fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn unquote(quoted: &str) -> String {
    serde_json::from_str(quoted).unwrap_or_default()
}

fn is_inside_a_string(node: Node) -> bool {
    node.ancestors().skip(1).any(|outer| matches!(outer.kind(), Kind::Template | Kind::Quoted))
}

/// The span of code inside a string, with the whole of an escaped quote at either end.
fn escaped_span(node: Node) -> Span {
    let (span, text) = (node.span(), node.text());
    Span::new(span.start() - usize::from(text.starts_with('"')), span.end() + usize::from(text.ends_with('\\')))
}

/// An expression of a JSON file, in the native syntax.
pub(super) fn read(node: Node) -> Code {
    let parsed = |code: &str| Code::parse(code).unwrap_or_else(|_| Code::string(code));
    match node.kind() {
        _ if is_inside_a_string(node) => {
            parsed(&unquote(&format!("\"{}\"", escaped_span(node).of(node.tree().text()))))
        }
        Kind::Tuple => Code::tuple(node.children().map(read)),
        Kind::Object | Kind::Body => Code::object(node.children().map(read_entry)),
        Kind::String | Kind::Word => Code::string(&unquote(node.text())),
        Kind::Quoted => parsed(&unquote(node.text())),
        Kind::Template => {
            let (template, mut quoted, mut copied) = (unquote(node.text()), String::new(), 0);
            for token in tokenize_template(&template).unwrap_or_default() {
                if token.kind == TokenKind::Text && !template[copied..token.span.start()].ends_with('"') {
                    quoted += &template[copied..token.span.start()];
                    quoted += &escape_template_text(token.span.of(&template));
                    copied = token.span.end();
                }
            }
            parsed(&format!("\"{quoted}{}\"", &template[copied..]))
        }
        _ => parsed(node.text()),
    }
}

pub(super) fn read_entry(member: Node) -> Entry {
    if let Some(block) = Block::cast(member) {
        let labels: Vec<&str> = member.all(Role::Label).map(Node::name).collect();
        return Entry::block(block.type_name(), &labels, block.body().children().map(read_entry));
    }
    let Some(argument) = Argument::cast(member) else { return Entry::element(read(member)) };
    let mut entry = Entry::argument(&unquote(argument.key().text()), read(argument.value()));
    if let (Form::Argument { key, .. }, Kind::Template) = (&mut entry.form, argument.key().kind()) {
        (key.name, key.text) = (None, format!("({})", read(argument.key()).text()));
    }
    entry
}

/// What the strings mean in an entry called `name` of `holder`.
fn strings_in(holder: Node, name: &str) -> Strings {
    if holder.tree().grammar() == Grammar::JsonValues {
        return Strings::Data;
    }
    strings_at(&path_to(holder, name))
}

fn path_to<'a>(holder: Node<'a>, name: &'a str) -> Vec<&'a str> {
    let mut names: Vec<&str> = holder.ancestors().filter(|node| node.is_entry()).map(Node::name).collect();
    names.reverse();
    names.push(name);
    names
}

/// What the strings mean under these keys, the first of which is the type of a top-level block.
fn strings_at(names: &[&str]) -> Strings {
    match *names {
        // These are read as bare references too, although no rule looks for references in them.
        ["resource" | "data", "provider", ..]
        | ["module", "providers", ..]
        | [_, "lifecycle", "ignore_changes", ..] => Strings::Code,
        [block_type, name, ..] => {
            names.iter().fold(Strings::in_argument(block_type, name), |strings, name| strings.under(name))
        }
        _ => Strings::Templates,
    }
}

pub(super) fn replace(old: Node, new: &Code) -> Result<Edit, EditError> {
    let text = old.tree().text();
    if is_inside_a_string(old) {
        let new = without_line_breaks(new).ok_or(Obstacle::NoJsonForm.at(old))?;
        let code = quote(&new.fitted(syntax::parens::Slot::of(old)));
        return Ok(Edit::replace(escaped_span(old), code[1..code.len() - 1].to_owned()));
    }
    let json = code_as_json(new, strings_in(old, "")).ok_or(Obstacle::NoJsonForm.at(old))?;
    Ok(Edit::replace(old.span(), in_style(&json, old.tree().style(), indentation(text, old.span().start()))))
}

fn code_as_json(code: &Code, strings: Strings) -> Option<String> {
    value_as_json(expression_in(&parse_expression(without_line_breaks(code)?.text()).ok()?), strings)
}

/// `None` if only data may stand there, and `node` is not data.
fn value_as_json(node: Node, strings: Strings) -> Option<String> {
    let node = node.peel();
    Some(match node.kind() {
        Kind::Null | Kind::Bool => node.text().to_owned(),
        Kind::Number | Kind::Negate if serde_json::from_str::<serde_json::Number>(node.text()).is_ok() => {
            node.text().to_owned()
        }
        Kind::String | Kind::Word if strings == Strings::Templates => quote(&literal::escape_markers(&node.string()?)),
        Kind::String | Kind::Word => quote(&node.string()?),
        Kind::Tuple => {
            let elements: Vec<String> =
                node.children().map(|inner| value_as_json(inner, strings)).collect::<Option<_>>()?;
            if elements.iter().any(|element| element.contains('\n')) {
                enclosed('[', &elements, ']')
            } else {
                format!("[{}]", elements.join(", "))
            }
        }
        Kind::Object => {
            let item = |item: Argument| {
                let key = value_as_json(item.key(), strings).filter(|key| key.starts_with('"'));
                let key = key.or_else(|| (item.key().kind() == Kind::Number).then(|| quote(item.key().text())))?;
                Some(format!("{key}: {}", value_as_json(item.value(), strings)?))
            };
            enclosed('{', &Argument::all_in(node).map(item).collect::<Option<Vec<_>>>()?, '}')
        }
        _ if strings == Strings::Data => return None,
        _ if strings == Strings::Code => quote(node.text()),
        Kind::Template if node.children().all(|part| matches!(part.kind(), Kind::Text | Kind::Interpolation)) => {
            let part = |part: Node| match part.kind() {
                Kind::Text => literal::escape_markers(&literal::decode(part.text())),
                _ => part.text().to_owned(),
            };
            quote(&node.children().map(part).collect::<String>())
        }
        _ => quote(&format!("${{{}}}", layout::on_one_line(node))),
    })
}

/// The body of a block that is to stand under the keys `path`.
fn body_as_json(body: Node, path: &[&str]) -> Option<String> {
    let mut properties: Vec<(&str, Vec<String>)> = Vec::new();
    for entry in body.children() {
        let path = [path, &[entry.name()]].concat();
        let json = match Block::cast(entry) {
            Some(block) => under_labels(entry.all(Role::Label), body_as_json(block.body(), &path)?),
            None => code_as_json(&Code::of(entry.value()), strings_at(&path))?,
        };
        match properties.iter_mut().find(|(name, _)| *name == entry.name()) {
            Some((_, repeated)) => repeated.push(json),
            None => properties.push((entry.name(), vec![json])),
        }
    }
    let property = |(name, values): &(&str, Vec<String>)| match &values[..] {
        [one] => format!("{}: {one}", quote(name)),
        _ => format!("{}: {}", quote(name), enclosed('[', values, ']')),
    };
    Some(enclosed('{', &properties.iter().map(property).collect::<Vec<_>>(), '}'))
}

fn under_labels<'a>(labels: impl Iterator<Item = Node<'a>>, body: String) -> String {
    let labels: Vec<Node> = labels.collect();
    labels.iter().rev().fold(body, |inner, label| enclosed('{', &[format!("{}: {inner}", quote(label.name()))], '}'))
}

fn enclosed(open: char, members: &[String], close: char) -> String {
    if members.is_empty() {
        return format!("{open}{close}");
    }
    format!("{open}\n  {}\n{close}", members.join(",\n").replace('\n', "\n  "))
}

fn in_style(json: &str, style: Style, indent: &str) -> String {
    let mut lines = json.lines();
    let mut styled = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        let levels = (line.len() - line.trim_start().len()) / 2;
        let _ = write!(styled, "{}{indent}{}{}", style.newline, style.unit.repeat(levels), line.trim_start());
    }
    styled
}

/// A member that is JSON already.
fn member(json: String) -> Entry {
    Entry::element(Code::atom(json))
}

pub(super) fn spell(entry: &Entry, has_comma: bool, style: Style, indent: &str) -> String {
    let Form::Element(json) = &entry.form else { return String::new() };
    in_style(json.text(), style, indent) + if has_comma { "," } else { "" }
}

/// One key is the type or the label of every block under it, so it is renamed for all of them or none.
pub(super) fn check_shared_keys<'a>(renamed: impl Iterator<Item = Node<'a>>) -> Result<(), EditError> {
    let renamed: FxHashSet<Node> =
        renamed.filter(|word| word.tree().is_json() && word.parent().kind() == Kind::Block).collect();
    let keys: FxHashSet<Place> = renamed.iter().map(|word| word.place()).collect();
    let roots: FxHashSet<Node> = renamed.iter().map(|word| word.tree().root()).collect();
    let mut words = roots.into_iter().flat_map(Node::children).flat_map(Node::children);
    match words.find(|word| keys.contains(&word.place()) && !renamed.contains(word)) {
        Some(word) => Err(Obstacle::SharedKey.at(word)),
        None => Ok(()),
    }
}

/// The edits for all the holders of one JSON file.
pub(super) fn edits(tree: &Tree, changed: Vec<Members>) -> Result<Vec<Edit>, EditError> {
    let data = syntax::parse(tree.file(), format!("{{\"\":{}}}", without_bom(tree.text())).into(), Grammar::JsonValues);
    let data = data.map_err(|_| Obstacle::NotAnObject.at(tree.root()))?;
    let mut layout = Layout { data: &data, holders: FxHashMap::default() };
    for members in changed {
        let holder = layout.counterpart(members.holder).ok_or(Obstacle::NotAnObject.at(members.holder))?;
        for member in members.removed {
            layout.remove(member);
        }
        for (position, entry) in members.inserted.into_iter().filter(|(_, entry)| entry.is_code()) {
            layout.insert(members.holder, holder, position, &entry)?;
        }
    }
    layout.drop_empty_levels(tree);
    let mut edits = Vec::new();
    for members in layout.holders.into_values() {
        edits.extend(members.edits(&mut Displaced::default())?.iter().map(|edit| edit.relative_to(SHIFT)));
    }
    Ok(edits)
}

/// The tree of data is of `{"":TEXT}`, so that the outermost object is a node like any other.
const SHIFT: usize = 4;

fn without_bom(text: &str) -> String {
    text.strip_prefix(literal::BOM).map_or_else(|| text.to_owned(), |rest| format!("   {rest}"))
}

struct Layout<'d> {
    data: &'d Tree,
    holders: FxHashMap<Node<'d>, Members<'d>>,
}

impl<'d> Layout<'d> {
    /// The node of the tree of data that has the same text as `node`.
    fn counterpart(&self, node: Node) -> Option<Node<'d>> {
        if node.role() == Role::Root {
            return self.data.root().children().next().map(Node::value);
        }
        let span = Span::new(node.span().start() + SHIFT, node.span().end() + SHIFT);
        let found = self.data.node_at(span.start())?.ancestors().find(|found| found.span() == span);
        found.filter(|_| !is_inside_a_string(node))
    }

    fn members(&mut self, holder: Node<'d>) -> &mut Members<'d> {
        self.holders.entry(holder).or_insert_with(|| Members::new(holder))
    }

    fn remove(&mut self, member: Node) {
        if let Some(found) = self.counterpart(member) {
            self.remove_value(found);
        }
    }

    fn remove_value(&mut self, value: Node<'d>) {
        let member = if value.role() == Role::Member { value } else { value.parent() };
        self.members(member.parent()).removed.insert(member);
    }

    /// Terraform refuses a level of labels with nothing in it.
    fn drop_empty_levels(&mut self, tree: &Tree) {
        if tree.grammar() != Grammar::JsonBlocks {
            return;
        }
        let is_a_level = |holder: Node| {
            let start = holder.span().start() - SHIFT;
            !holder.parent().is_top_level()
                && !tree.root().children().any(|block| block.span().contains(Span::at(start)))
        };
        loop {
            let is_emptied = |members: &&Members| {
                members.inserted.is_empty() && members.removed.len() == members.holder.children().count()
            };
            let emptied = self.holders.values().filter(is_emptied).map(|members| members.holder);
            let levels: Vec<Node> = emptied.filter(|&holder| is_a_level(holder)).collect();
            if levels.is_empty() {
                return;
            }
            for level in levels {
                self.holders.remove(&level);
                self.remove_value(level);
            }
        }
    }

    fn insert(&mut self, own: Node, mut holder: Node<'d>, position: Position, entry: &Entry) -> Result<(), EditError> {
        let name = entry.name().unwrap_or_default();
        let no_json_form = || Obstacle::NoJsonForm.at(own);
        let json = match &entry.form {
            Form::Element(value) => code_as_json(value, strings_in(own, "")).ok_or_else(no_json_form)?,
            Form::Argument { key, value } => {
                let strings = strings_in(own, name);
                let key = match &key.name {
                    Some(name) if own.kind() == Kind::Body => Some(quote(name)),
                    Some(name) => code_as_json(&Code::string(name), strings),
                    None => code_as_json(&Code::atom(key.text.clone()), strings),
                };
                let (key, value) = key.zip(code_as_json(value, strings)).ok_or_else(no_json_form)?;
                format!("{key}: {value}")
            }
            Form::Block { .. } | Form::Comments => {
                let parsed = syntax::parse(FileId(0), Entry::file([entry.clone()]).into(), Grammar::Hcl);
                let parsed = parsed.map_err(|_| Obstacle::Misfit.at(own))?;
                let block = Block::all_in(parsed.root()).next().ok_or(Obstacle::Misfit.at(own))?;
                let body = body_as_json(block.body(), &path_to(own, name)).ok_or_else(no_json_form)?;
                // It joins the levels of keys that are there. Terraform reads a repeated key as another block.
                let words: Vec<Node> = block.node().children().filter(|word| word.kind() == Kind::Word).collect();
                let mut words = &words[..];
                while let [word, rest @ ..] = words
                    && !rest.is_empty()
                    && let Some(level) = Argument::named(holder, word.name()).and_then(Argument::object)
                {
                    (holder, words) = (level, rest);
                }
                let key = words.first().map_or(name, |word| word.name());
                match Argument::named(holder, key).map(Argument::value) {
                    Some(list) if list.kind() == Kind::Tuple && words.len() == 1 => {
                        holder = list;
                        body
                    }
                    _ => format!("{}: {}", quote(key), under_labels(words.iter().copied().skip(1), body)),
                }
            }
        };
        let position = match position {
            Position::First => Position::First,
            Position::Before(member) => self.counterpart(member).map_or(Position::Last, Position::Before),
            Position::After(member) => self.counterpart(member).map_or(Position::Last, Position::After),
            Position::Last | Position::Usual => Position::Last,
        };
        self.members(holder).inserted.push((position, member(json)));
        Ok(())
    }
}
