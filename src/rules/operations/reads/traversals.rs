//! Spells one reference again, for the new names, places and values of what it reads.

use super::{BY_HAND, Read, Reads};
use crate::analysis::{Site, Symbol, SymbolKind, Target, Value, Values};
use crate::rules::operations::fate::Fate;
use crate::rules::operations::formula::code;
use crate::rules::operations::{Formula, path};
use crate::schema::Type;
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Kind, Node, Role};

impl<'t, 'a> Reads<'t, '_, 'a> {
    /// Follows the words of one traversal, the innermost first.
    pub(super) fn follow_words(&mut self, values: &Values<'_, 'a>, words: &[&Read<'a>]) {
        let is_call = self.task.instance.is_call();
        let mut renamed: Vec<(Node<'a>, &str)> = Vec::new();
        let mut rebuilt: Option<Rebuilt> = None;
        for (position, read) in words.iter().enumerate().rev() {
            let is_replaced = |rebuilt: &Rebuilt| rebuilt.first.span().start() <= read.word.node.span().start();
            if rebuilt.as_ref().is_some_and(is_replaced) {
                continue;
            }
            let (fate, place) = (self.fate(&read.path), read.word.place());
            for (severity, message, help) in &fate.reports {
                let finding = self.verdict.finding(*severity, place, message.clone());
                self.verdict.add(if help.is_empty() { finding } else { finding.help((*help).to_owned()) });
            }
            if let (Some(signature), [name], []) = (self.task.signature, &fate.path[..], &fate.reports[..])
                && !signature.outputs.iter().any(|output| output == name)
            {
                self.verdict.refuse(
                    format!("the new version has no output `{name}`"),
                    place,
                    "remove the references to it first",
                );
            }
            // The words before `kept` stay as they are, or are renamed in their own right.
            let is_kept = |kept: &usize| {
                let start = self.fate(&read.path[..*kept]).path;
                fate.path.starts_with(&start) && fate.path.len() > start.len()
            };
            let kept = (0..read.path.len()).rev().find(is_kept).unwrap_or(0);
            let start = self.fate(&read.path[..kept]).path.len();
            let is_one_word = kept + 1 == read.path.len() && start + 1 == fate.path.len() && fate.formulas.is_empty();
            if fate.is_gone || is_one_word && (fate.path[start] == read.path[kept] || is_call && kept == 0) {
                continue;
            }
            if !self.is_certain(values, read) {
                let help = "pick the attribute from each object first, as in `c ? a.id : b.id`";
                self.verdict.refuse("this reference may also be to another object", place, help);
            } else if is_one_word {
                renamed.push((read.word.node, fate.path[start]));
            } else {
                let first = position.checked_sub(read.path.len() - 1 - kept).and_then(|first| words[first].step());
                match (first.zip(read.step()), &rebuilt) {
                    (Some((first, last)), None) => rebuilt = Some(Rebuilt { first, last, fate, start }),
                    _ => self.verdict.refuse(format!("this is now `{}`", fate.path.join(".")), place, BY_HAND),
                }
            }
        }
        let Some(rebuilt) = rebuilt else {
            return renamed.into_iter().for_each(|(word, name)| self.rename_word(word, name));
        };
        match self.rebuild(&rebuilt, &renamed) {
            Some(new) => self.editor.replace(rebuilt.last.parent(), new),
            None => self.verdict.refuse(
                format!("this is now `{}`", rebuilt.fate.path.join(".")),
                rebuilt.last.place(),
                BY_HAND,
            ),
        }
    }

    fn rename_word(&mut self, word: Node<'a>, name: &str) {
        match word.kind() {
            Kind::String => self.editor.replace(word, Code::string(name)),
            _ => self.editor.rename(word, name),
        }
    }

    /// Whether the word can only be read from the instance, and not from other values that are mixed with it.
    fn is_certain(&self, values: &Values<'_, 'a>, read: &Read<'a>) -> bool {
        let instance = self.task.instance;
        let source = match (read.step(), read.word.node.parent()) {
            (Some(step), _) => step.parent(),
            (None, lookup) => lookup.arguments().next().map_or(lookup, Node::peel),
        };
        let is_the_object = |value: Value<'a>| match (instance.is_call(), value.records()) {
            (true, _) => value.published_call() == Some(instance.block),
            (false, Some(records)) => {
                read.path.len() > 1 || records.into_iter().flatten().eq(instance.schemas(self.index))
            }
            (false, None) => false,
        };
        self.leads_to_instance(read.word.at(source))
            || is_the_object(
                read.step()
                    .map_or_else(|| values.of(read.word.at(source)), |step| values.before_step(read.word.at(step))),
            )
    }

    /// Whether a reference starts at the instance, or at a loop variable or local that is only a part of it.
    fn leads_to_instance(&self, mut reference: Site<'a>) -> bool {
        const MAX_HOPS: usize = 16;
        let own = Symbol::declared_by(self.task.instance.block).map(|(symbol, _)| symbol);
        for _ in 0..MAX_HOPS {
            let node = reference.node.peel();
            let name = node.find(Role::Base).unwrap_or(node);
            let next = match (name.kind() == Kind::Name).then(|| Target::of(name)) {
                Some(Target::Own(_)) => return true,
                Some(Target::Symbol(to)) if Some(to.symbol) == own || to.symbol.ty == "dependency" => return true,
                Some(Target::Symbol(to)) if to.symbol.kind == SymbolKind::Local => {
                    let declarations = self.index.declarations(reference.module, to.symbol);
                    declarations.first().filter(|_| declarations.len() == 1).map(|local| local.value())
                }
                Some(Target::Loop(binder)) => binder.parent().find(Role::Collection),
                Some(Target::Iterator(block)) => block.value_of("for_each"),
                _ => None,
            };
            let Some(next) = next else { return false };
            reference = reference.at(next);
        }
        false
    }

    /// The steps that read `path` from what its first `start` parts lead to. `None` if one is a set.
    pub fn spell(&self, path: &[&str], start: usize, is_in_legacy_splat: bool) -> Option<String> {
        let instance = self.task.instance;
        let mut text = String::new();
        for end in start + 1..=path.len() {
            text += &path::step(path[end - 1]);
            let names = path[..end].iter().copied();
            if end < path.len() && instance.is_block(self.index, names.clone()) {
                match instance.field(self.index, names).map(|field| field.ty()) {
                    Some(Type::Record(_)) => {}
                    Some(Type::Set(_)) => return None,
                    _ => text += if is_in_legacy_splat { ".0" } else { "[0]" },
                }
            }
        }
        Some(text)
    }

    /// The whole traversal, with the steps of `rebuilt` replaced and its formulas put around them.
    fn rebuild(&self, rebuilt: &Rebuilt<'t, 'a>, renamed: &[(Node<'a>, &str)]) -> Option<Code> {
        let Rebuilt { first, last, fate, start } = rebuilt;
        let parts: Vec<Node> = last.parent().children().collect();
        let (before, rest) = parts.split_at(parts.iter().position(|part| part == first)?);
        let (replaced, after) = rest.split_at(rest.iter().position(|part| part == last)? + 1);
        let spell =
            |part: &Node<'a>| match (renamed.iter().find(|(word, _)| Some(*word) == part.step_key()), part.kind()) {
                (Some((_, name)), _) => path::step(name),
                (_, Kind::Field) => format!(".{}", part.text()),
                (_, Kind::Index) => format!("[{}]", Code::of(part.value()).fitted(Slot::ELEMENT)),
                _ if part.role() == Role::Step => part.text().to_owned(),
                _ => Code::of(*part).fitted(Slot::BASE),
            };
        let has = |steps: &[Node], kind| steps.iter().any(|step| step.kind() == kind);
        if has(replaced, Kind::Splat) || has(replaced, Kind::LegacySplat) {
            return None;
        }
        let is_in_legacy_splat = has(before, Kind::LegacySplat) && !before.iter().any(|step| step.ends_legacy_splat());
        let read =
            before.iter().map(spell).collect::<String>() + &self.spell(&fate.path, *start, is_in_legacy_splat)?;
        let after: String = after.iter().map(spell).collect();
        if fate.formulas.is_empty() {
            return Code::parse(&(read + &after)).ok();
        }
        let as_it_was = |new: Code| {
            let fill =
                |new: Code, formula: &&Formula| formula.fill(&|names| (names[0] == "new").then(|| (new.clone(), 1)));
            fate.formulas.iter().rev().fold(new, fill)
        };
        let splats = before.iter().filter(|step| step.kind() == Kind::Splat).count() + usize::from(is_in_legacy_splat);
        let text = match splats {
            0 if after.is_empty() => return Some(as_it_was(Code::parse(&read).ok()?)),
            0 => as_it_was(Code::parse(&read).ok()?).fitted(Slot::BASE) + &after,
            1 if after.is_empty() => format!("[for value in {read} : {}]", as_it_was(code("value")).text()),
            _ => return None,
        };
        Code::parse(&text).ok()
    }
}

/// Steps of a traversal that become other steps.
struct Rebuilt<'t, 'a> {
    first: Node<'a>,
    last: Node<'a>,
    fate: Fate<'t>,
    /// How many parts of the new path the steps before them lead through.
    start: usize,
}
