//! The tree of a text in which only names have changed, which needs no parsing: its shapes are as they were.

use std::sync::Arc;

use super::literal::is_identifier;
use super::{Grammar, Kind, Node, Patch, Role, Span, Tree};

impl Tree {
    /// Whether each edit of `patch`, which gives `text`, puts a name in the place of a field or a quoted label.
    pub fn is_only_renamed_by(&self, patch: &Patch, text: &str) -> bool {
        let mut names =
            self.root().descendants().filter(|node| node.kind() == Kind::Field || node.role() == Role::Label);
        let swaps_a_name = |(before, after): (Span, Span)| {
            let is_free =
                |name: Node| name.name_span() == before && (name.kind() == Kind::Field || name.span() != before);
            names.find(|name| name.span().end() >= before.end()).is_some_and(is_free) && is_identifier(after.of(text))
        };
        self.grammar() == Grammar::Hcl && patch.moves().all(swaps_a_name)
    }

    /// The tree of `text`, if [`Tree::is_only_renamed_by`] holds.
    pub fn renamed(mut self, patch: &Patch, text: Arc<str>) -> Self {
        self.move_to(text, patch);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{Edit, FileId, parse};

    const TEXT: &str = "a \"b\" c {\n  d = e.f.g[h.i] # j.k\n  l = { m = \"${n.o}p\", q.r = s.* .t }\n  depends_on = [\"u.v\"]\n  w = <<E\n${x.y}\nE\n}\n";

    #[test]
    fn it_is_the_tree_that_parsing_gives() {
        let (mut random, mut spared) = (fastrand::Rng::with_seed(1), 0);
        let old = parse(FileId(0), TEXT.into(), Grammar::Hcl).unwrap();
        let letters: Vec<usize> = TEXT.match_indices(char::is_alphabetic).map(|(at, _)| at).collect();
        for _ in 0..3_000 {
            let mut edit = || {
                let (at, name) =
                    (random.choice(&letters).unwrap(), random.choice(["z", "for", "é-1", "E", "1", "a.b", "\"", ""]));
                Edit::replace(Span::new(*at, at + 1), name.unwrap())
            };
            let Some((text, patch)) = Patch::apply(TEXT, &[edit(), edit()]) else { continue };
            let text: Arc<str> = text.into();
            if old.is_only_renamed_by(&patch, &text) {
                let tree = old.clone().renamed(&patch, text.clone());
                assert_eq!(format!("{tree:?}"), format!("{:?}", parse(FileId(0), text, Grammar::Hcl).unwrap()));
                spared += 1;
            }
        }
        assert!(spared > 30, "{spared}");
    }
}
