//! Where in a variable block its `type` line goes.

use crate::syntax::{Code, Editor, Entry, Node, Position};

const NEIGHBOURS: [&str; 4] = ["description", "default", "sensitive", "nullable"];

/// For each of a file's usual arguments, whether its variables put `type` after that one.
pub struct Convention([bool; NEIGHBOURS.len()]);

impl Convention {
    pub fn of_file(root: Node) -> Self {
        let mut votes = [0isize; NEIGHBOURS.len()];
        for variable in root.entries_named("variable") {
            let Some(ty) = variable.entry("type") else { continue };
            for entry in variable.entries() {
                if let Some(neighbour) = NEIGHBOURS.iter().position(|&name| name == entry.name()) {
                    votes[neighbour] += if entry.span() < ty.span() { 1 } else { -1 };
                }
            }
        }
        // With no example to follow, it goes after the description.
        Self(std::array::from_fn(|neighbour| votes[neighbour] > 0 || votes[neighbour] == 0 && neighbour == 0))
    }

    pub fn insert_type<'a>(&self, editor: &mut Editor<'a>, variable: Node<'a>, ty: Code) {
        let precedes =
            |entry: &Node| NEIGHBOURS.iter().zip(self.0).any(|(&name, precedes)| precedes && name == entry.name());
        let position = variable.entries().filter(precedes).last().map_or(Position::First, Position::After);
        editor.insert(variable, position, Entry::argument("type", ty));
    }
}
