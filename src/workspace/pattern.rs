//! What is known of a string before a run: text with holes, such as `<hole>/network.tfstate`.

use std::cell::Cell;
use std::path::PathBuf;

use super::{FileKind, ModuleId, Workspace};
use crate::syntax::format_string::{self, Piece};
use crate::syntax::{Kind, Node, Role, literal};

/// Stands for any text. No file that we read holds this byte.
pub const HOLE: &str = "\0";

/// How many nodes one pattern may visit, so that locals that double at each step stay cheap.
const FUEL: usize = 256;

/// What a reference or a call stands for in some context.
pub enum Meaning<'a> {
    Text(String),
    Expression(Node<'a>),
}

pub struct Evaluator<'a, 'c> {
    context: &'c dyn Fn(Node<'a>, &[String]) -> Option<Meaning<'a>>,
    fuel: Cell<usize>,
}

impl<'a, 'c> Evaluator<'a, 'c> {
    /// `context` is given each reference, and each call with the patterns of its arguments.
    pub fn pattern(node: Node<'a>, context: &'c dyn Fn(Node<'a>, &[String]) -> Option<Meaning<'a>>) -> String {
        Self { context, fuel: Cell::new(FUEL) }.evaluate(node)
    }

    fn evaluate(&self, node: Node<'a>) -> String {
        self.known(node.peel()).filter(|text| text.len() <= 4096).unwrap_or_else(|| HOLE.to_owned())
    }

    fn known(&self, node: Node<'a>) -> Option<String> {
        self.fuel.set(self.fuel.get().checked_sub(1)?);
        match node.kind() {
            Kind::String => node.string().map(Into::into),
            Kind::Number => Some(node.text().to_owned()),
            Kind::Text => Some(literal::decode(node.text()).into()),
            Kind::Interpolation => Some(self.evaluate(node.value())),
            Kind::Template => Some(node.children().map(|part| self.evaluate(part)).collect()),
            Kind::Traversal | Kind::Call { expands: false } => {
                let arguments: Vec<String> = node.arguments().map(|argument| self.evaluate(argument)).collect();
                match (node.is_call().then(|| node.name()), &arguments[..]) {
                    (Some("format"), [spec, values @ ..]) => Some(format(spec, values)),
                    (Some("abspath" | "tostring"), [text]) => Some(text.clone()),
                    (Some("dirname"), [path]) => {
                        Some(path.rsplit_once('/').filter(|(_, name)| !name.contains(HOLE))?.0.to_owned())
                    }
                    (Some("basename"), [path]) => path.rsplit('/').next().map(str::to_owned),
                    _ => match (self.context)(node, &arguments)? {
                        Meaning::Text(text) => Some(text),
                        Meaning::Expression(expression) => Some(self.evaluate(expression)),
                    },
                }
            }
            _ => None,
        }
    }
}

fn format(spec: &str, values: &[String]) -> String {
    let (mut text, mut values) = (String::new(), values.iter());
    for piece in format_string::pieces(spec) {
        match piece {
            Piece::Text(own) => text += own,
            Piece::Verb { letter: 's' | 'v' | 'd', flags: "" } => text += values.next().map_or(HOLE, String::as_str),
            _ => return text + HOLE,
        }
    }
    text
}

/// The names of a reference such as `local.key`, up to its first computed step.
pub fn names(reference: Node<'_>) -> Vec<&str> {
    reference.children().take_while(|part| matches!(part.kind(), Kind::Name | Kind::Field)).map(Node::text).collect()
}

/// The pattern of an expression in a module. `variable` gives the value to assume for a variable.
pub fn in_module<'a>(
    workspace: &'a Workspace,
    module: ModuleId,
    node: Node<'a>,
    variable: &dyn Fn(&str) -> Option<Node<'a>>,
) -> String {
    Evaluator::pattern(node, &|reference, _| match names(reference)[..] {
        _ if reference.children().count() != 2 => None,
        ["path", "module" | "root" | "cwd"] => Some(Meaning::Text(workspace.module(module).dir.to_str()?.to_owned())),
        ["local", name] => {
            workspace.blocks(module, "locals").find_map(|locals| locals.value_of(name)).map(Meaning::Expression)
        }
        ["var", name] => variable(name).map(Meaning::Expression),
        _ => None,
    })
}

/// The file that a call of `templatefile` reads, if its path is constant.
pub fn template_path(workspace: &Workspace, module: ModuleId, call: Node) -> Option<PathBuf> {
    let path = in_module(workspace, module, call.find(Role::Argument)?, &|_| None);
    (!path.contains(HOLE)).then(|| workspace.module(module).dir.join(path))
}

/// The one value that a root's default and var files give to a variable, if they agree.
pub fn only_value<'a>(workspace: &'a Workspace, module: ModuleId, name: &str) -> Option<Node<'a>> {
    let declared =
        workspace.blocks(module, "variable").filter(|block| block.label(0).is_some_and(|label| label.name() == name));
    let set = workspace.trees(module, FileKind::Values).filter_map(|tree| tree.root().value_of(name));
    let mut values = declared.filter_map(|block| block.value_of("default")).chain(set);
    let first = values.next().filter(|value| value.string().is_some_and(|text| !text.is_empty()))?;
    values.all(|value| value.text() == first.text()).then_some(first)
}

/// Whether some string fits both patterns.
pub fn overlap(a: &str, b: &str) -> bool {
    match (a.split_once('\0'), b.split_once('\0')) {
        (None, None) => a == b,
        (None, Some(_)) => overlap(b, a),
        (Some((prefix, rest)), None) => {
            let (middle, suffix) = rest.rsplit_once('\0').unwrap_or(("", rest));
            let between = b.strip_prefix(prefix).and_then(|b| b.strip_suffix(suffix));
            between.and_then(|b| middle.split('\0').try_fold(b, |b, piece| Some(b.split_once(piece)?.1))).is_some()
        }
        (Some((a_prefix, _)), Some((b_prefix, _))) => {
            let [a_suffix, b_suffix] = [a, b].map(|pattern| pattern.rsplit('\0').next().unwrap_or_default());
            (a_prefix.starts_with(b_prefix) || b_prefix.starts_with(a_prefix))
                && (a_suffix.ends_with(b_suffix) || b_suffix.ends_with(a_suffix))
        }
    }
}
