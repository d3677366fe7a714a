//! Keeps `ignore_changes` in step with the arguments that it names.

use super::fate::{Fate, Reader};
use super::formula::code;
use super::members::Member;
use super::reads::Reads;
use crate::rules::snippet::Snippet;
use crate::syntax::{Code, Kind, Node, Role};

impl<'a> Reads<'_, '_, 'a> {
    pub fn follow_ignore_changes(&mut self) {
        let instance = self.task.instance;
        let lifecycles = instance.holders.iter().flat_map(|&holder| Member::named(holder, "lifecycle"));
        let bodies = lifecycles.flat_map(|lifecycle| lifecycle.holders().unwrap_or_default());
        for list in bodies.filter_map(|body| body.value_of("ignore_changes")).filter(|list| list.kind() == Kind::Tuple)
        {
            let mut listed: Vec<String> = list.children().map(spelled).collect();
            for element in list.children() {
                let Ok(reference) = Snippet::parse(&spelled(element)) else { continue };
                match self.ignored_afterwards(reference.node()) {
                    Some(new) if new == reference.text() => {}
                    Some(new) if !listed.contains(&new) => {
                        let is_quoted = element.kind() == Kind::String && !element.tree().is_json();
                        self.editor.replace(element, if is_quoted { Code::string(&new) } else { code(&new) });
                        listed.push(new);
                    }
                    _ => self.editor.remove(element),
                }
            }
        }
    }

    /// `None` if there is nothing left to ignore.
    fn ignored_afterwards(&self, reference: Node) -> Option<String> {
        let parts: Vec<Node> =
            if reference.kind() == Kind::Traversal { reference.children().collect() } else { vec![reference] };
        let word = |part: Node<'_>| {
            if part.role() == Role::Step {
                part.step_key().map(|key| key.name().to_owned())
            } else {
                Some(part.text().to_owned())
            }
        };
        let names: Vec<String> = parts.iter().filter_map(|&part| word(part)).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let fate = Fate::of(&names, self.task.operations, Reader::Argument);
        if fate.is_gone {
            return None;
        }
        if fate.path == names {
            return Some(reference.text().to_owned());
        }
        if fate.path.len() != names.len() {
            // The elements of a set have no address, so all of it is ignored.
            let spelled = (1..=fate.path.len()).rev().find_map(|end| self.spell(&fate.path[..end], 0, false))?;
            return Some(spelled.trim_start_matches('.').to_owned());
        }
        let mut new_names = fate.path.iter();
        let respell = |&part: &Node| match (word(part).and_then(|_| new_names.next()), part.kind()) {
            (Some(name), Kind::Index) => format!("[{}]", crate::syntax::literal::quote(name)),
            (Some(name), _) => super::path::step(name),
            (None, _) => part.text().to_owned(),
        };
        Some(parts.iter().map(respell).collect::<String>().trim_start_matches('.').to_owned())
    }
}

/// An element as a bare reference, which 0.11 and JSON put in quotes.
fn spelled(element: Node) -> String {
    element.string().map_or_else(|| element.text().to_owned(), Into::into)
}
