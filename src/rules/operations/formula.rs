//! An expression that is made from an instance's own code, and simplified where that is constant.
//!
//! `old` is an argument's value, `new` a read of it under its new name, `self.NAME` another
//! argument, and `each` an element that becomes a block.

use super::constant;
use crate::analysis::{Target, targets_in};
use crate::rules::snippet::{BadText, Snippet};
use crate::syntax::parens::Slot;
use crate::syntax::{self, Argument, Block, Code, Edit, Entry, FileId, Grammar, Kind, Node, Patch, Role, Span, Tree};

/// Gives the code for the start of a reference, and how many of its names that stands for.
pub type Meaning<'m> = &'m dyn Fn(&[&str]) -> Option<(Code, usize)>;

/// The name under which a meaning is asked whether `can(self.NAME)`.
pub const CAN: &str = "can()";

#[derive(Clone)]
pub struct Formula(Snippet);

impl Formula {
    pub fn parse(text: &str) -> Result<Self, BadText> {
        Snippet::parse(text.trim_end()).map(Self)
    }

    pub fn of(code: &Code) -> Option<Self> {
        Snippet::of(code).map(Self)
    }

    pub fn node(&self) -> Node<'_> {
        self.0.node()
    }

    pub fn code(&self) -> Code {
        Code::parse(self.0.text()).unwrap_or_else(|_| Code::of(self.node()))
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        targets_in(self.node()).any(|(name, target)| name.text() == placeholder && !matches!(target, Target::Loop(_)))
    }

    pub fn fill(&self, meaning: Meaning) -> Code {
        fill(self.node(), meaning).unwrap_or_else(|| self.code())
    }
}

/// Arguments and blocks, whose values are formulas.
#[derive(Clone)]
pub struct Content(std::sync::Arc<Tree>);

impl Content {
    pub fn parse(text: &str) -> Result<Self, BadText> {
        let error = |error: syntax::SyntaxError| BadText::new(text, error.span.start(), error.to_string());
        let formatted = Entry::file(Entry::parse(text).map_err(error)?);
        Ok(Self(syntax::parse(FileId(u32::MAX), formatted.into(), Grammar::Hcl).map_err(error)?.into()))
    }

    pub fn root(&self) -> Node<'_> {
        self.0.root()
    }

    pub fn fill(&self, meaning: Meaning) -> Vec<Entry> {
        fill_body(self.root(), meaning)
    }
}

/// An argument whose value turns out to be null is left out.
fn fill_body(body: Node, meaning: Meaning) -> Vec<Entry> {
    let mut entries = Vec::new();
    for member in body.children() {
        if let Some(block) = Block::cast(member) {
            let labels: Vec<&str> = member.all(Role::Label).map(Node::name).collect();
            entries.push(Entry::block(block.type_name(), &labels, fill_body(block.body(), meaning)));
            continue;
        }
        match Argument::cast(member).and_then(|argument| fill(argument.value(), meaning)) {
            Some(code) if is_null(&code) => {}
            Some(code) => entries.push(Entry::of(member).with_value(code)),
            None => entries.push(Entry::of(member)),
        }
    }
    entries
}

pub fn is_null(code: &Code) -> bool {
    code.text() == "null"
}

pub fn code(text: &str) -> Code {
    Code::parse(text).unwrap_or_else(|_| Code::string(text))
}

/// `None` if nothing at or below `node` has a meaning.
pub fn fill(node: Node, meaning: Meaning) -> Option<Code> {
    if let Some(argument) = node.arguments().next().filter(|_| node.calls("can")) {
        let names: Vec<&str> = [CAN].into_iter().chain(leading_words(argument).map(Node::name)).collect();
        if let Some((answer, _)) = meaning(&names) {
            return Some(answer);
        }
    }
    let words: Vec<Node> = leading_words(node).collect();
    let names: Vec<&str> = words.iter().map(|word| word.name()).collect();
    let mut edits = Vec::new();
    if let Some((code, count)) = words.first().and_then(|_| meaning(&names)) {
        let span = node.span().through(words.get(count.checked_sub(1)?)?.span());
        if span == node.span() {
            return Some(code);
        }
        edits.push(Edit::replace(span, code.fitted(Slot::BASE)));
    }
    let done = edits.first().map_or(Span::default(), |edit| edit.span);
    let mut pending: Vec<Node> = node.children().filter(|child| !done.contains(child.span())).collect();
    while let Some(part) = pending.pop() {
        if part.is_entry() || matches!(part.role(), Role::Step | Role::Part) {
            pending.extend(part.children());
        } else if let Some(code) = fill(part, meaning) {
            edits.push(Edit::replace(part.span(), code.fitted(Slot::of(part))));
        }
    }
    edits.first()?;
    let filled = Code::parse(&Patch::excerpt(node.tree().text(), node.span(), &edits)).ok()?;
    Some(Snippet::of(&filled).and_then(|snippet| simplify(snippet.node().peel())).unwrap_or(filled))
}

/// The first name of a reference, unless a loop binds it, and the fields that follow at once.
fn leading_words(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let first = if node.kind() == Kind::Traversal { node.children().next() } else { Some(node) };
    let first = first.filter(|&name| name.kind() == Kind::Name && !matches!(Target::of(name), Target::Loop(_)));
    let fields = node.all(Role::Step).take_while(move |step| first.is_some() && step.kind() == Kind::Field);
    first.into_iter().chain(fields)
}

/// A shorter expression with the same value, if the outermost operation can be made now.
fn simplify(node: Node) -> Option<Code> {
    let arguments: Vec<Node> = node.arguments().map(Node::peel).collect();
    match (node.kind(), node.name(), &arguments[..]) {
        (Kind::Conditional, ..) => {
            let holds = constant::as_bool(&constant::of(node.find(Role::Condition)?)?)?;
            node.all(Role::Branch).nth(usize::from(!holds)).map(|branch| Code::of(branch.peel()))
        }
        (Kind::Traversal, ..) => enter(node.children().next()?, &node.all(Role::Step).collect::<Vec<_>>())?.ok(),
        (Kind::Call { expands: false }, "one", [list]) if list.kind() == Kind::Tuple => {
            match list.children().collect::<Vec<_>>()[..] {
                [] => Some(code("null")),
                [only] => Some(Code::of(only)),
                _ => None,
            }
        }
        (Kind::Call { expands: false }, "refers_to", [read, attribute]) => {
            Some(code(&(attribute_read_by(*read) == attribute.string().map(Into::into)).to_string()))
        }
        (Kind::Call { expands: false }, "beside", [read, name]) => {
            let last = read.all(Role::Step).last().filter(|step| step.kind() == Kind::Field)?;
            let other = Edit::replace(last.span(), name.string()?.into_owned());
            Code::parse(&Patch::excerpt(read.tree().text(), read.span(), [&other])).ok()
        }
        (Kind::Call { expands: false }, "title", [text]) => {
            let word = text.string().filter(|text| text.chars().all(|letter| letter.is_ascii_alphabetic()))?;
            Some(Code::string(&(word.get(..1)?.to_uppercase() + &word[1..])))
        }
        (Kind::Call { expands: false }, "lookup", [object, key, default]) => {
            Some(Code::of(item(*object, &key.string()?)?.unwrap_or(*default)))
        }
        (Kind::Call { expands: false }, "try", [first, rest @ ..]) => {
            let steps: Vec<Node> = first.all(Role::Step).collect();
            let fails =
                first.kind() == Kind::Traversal && matches!(enter(first.children().next()?, &steps), Some(Err(())));
            let cannot_fail = constant::of(*first).is_some()
                || steps.len() == 1 && leading_words(*first).next().is_some_and(|name| name.text() == "var");
            match rest {
                [fallback] if fails => Some(Code::of(*fallback)),
                _ => cannot_fail.then(|| Code::of(*first)),
            }
        }
        (Kind::Template, ..) if constant::of(node).is_none() => with_strings_inlined(node),
        (Kind::Not | Kind::Negate | Kind::Binary(_) | Kind::Template | Kind::Call { .. }, ..) => {
            Code::parse(&constant::spell(&constant::of(node)?)?).ok()
        }
        _ => None,
    }
}

/// A template in which `${"text"}` is only text. `None` if it has no such part.
fn with_strings_inlined(template: Node) -> Option<Code> {
    let mut edits = Vec::new();
    for part in template.children().filter(|part| part.kind() == Kind::Interpolation && !part.text().contains('~')) {
        // Next to other text, these might start an interpolation.
        let text = part.value().string().filter(|text| !text.is_empty() && !text.contains(['$', '%', '{']));
        edits.extend(text.map(|text| Edit::replace(part.span(), syntax::literal::escape(&text))));
    }
    edits.first()?;
    Code::parse(&Patch::excerpt(template.tree().text(), template.span(), &edits)).ok()
}

/// `TYPE.NAME`, if `read` goes straight to an attribute of one resource or data source.
fn attribute_read_by(read: Node) -> Option<String> {
    let reference = Target::of(read.find(Role::Base)?).reference().filter(|it| it.symbol.kind.has_type())?;
    let steps: Vec<Node> = reference.step.later_siblings().skip_while(|step| step.kind() == Kind::Index).collect();
    let [attribute] = steps[..] else { return None };
    Some(format!("{}.{}", reference.symbol.ty, attribute.text()))
}

/// What `steps` read in a value that is written out. An error if it is certainly not there.
fn enter(value: Node, steps: &[Node]) -> Option<Result<Code, ()>> {
    let value = value.peel();
    let [step, rest @ ..] = steps else { return Some(Ok(Code::of(value))) };
    let found = match (step.kind(), value.kind()) {
        (Kind::Splat, Kind::Null) => return Some(Ok(code("[]"))),
        (Kind::Splat, Kind::Tuple | Kind::Object | Kind::String | Kind::Number | Kind::Bool) => {
            let elements = if value.kind() == Kind::Tuple { value.children().collect() } else { vec![value] };
            let read: Option<Vec<Code>> = elements.into_iter().map(|element| enter(element, rest)?.ok()).collect();
            return Some(Ok(Code::tuple(read?)));
        }
        (Kind::Splat, Kind::For { .. }) if value.find(Role::Key).is_none() => {
            let each = Edit::replace(value.value().span(), enter(value.value(), rest)?.ok()?.fitted(Slot::ELEMENT));
            return Code::parse(&Patch::excerpt(value.tree().text(), value.span(), [&each])).ok().map(Ok);
        }
        (Kind::Index, Kind::Tuple) => value.children().nth(step.value().text().parse().ok()?),
        (_, Kind::Null) => None,
        _ => item(value, &step.step_key()?.string()?)?,
    };
    found.map_or(Some(Err(())), |found| enter(found, rest))
}

/// The value under a key of an object. The outer `None` means that the code does not tell.
fn item<'a>(object: Node<'a>, key: &str) -> Option<Option<Node<'a>>> {
    let is_plain = object.kind() == Kind::Object && Argument::all_in(object).all(|item| item.name().is_some());
    is_plain.then(|| Argument::named(object, key).map(Argument::value))
}
