//! The tree of a text in which only names have changed, which needs no parsing: its shapes are as they were.

use std::sync::Arc;

use super::literal::is_identifier;
use super::{Grammar, Kind, Patch, Role, Span, Tree};

/// `None` unless each edit of `patch` puts a name in the place of a field or a label.
pub fn renamed(old: &Tree, text: &Arc<str>, patch: &Patch) -> Option<Tree> {
    let swaps_a_name = |(before, after): (Span, Span)| {
        let is_free_name = old.node_at(before.start()).is_some_and(|node| {
            node.name_span() == before
                && (node.kind() == Kind::Field || node.role() == Role::Label && node.span() != before)
        });
        is_free_name && is_identifier(after.of(text))
    };
    let is_only_names = old.grammar() == Grammar::Hcl && patch.moves().all(swaps_a_name);
    is_only_names.then(|| old.moved_to(text.clone(), |offset| patch.shifted(offset)))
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
            if let Some(tree) = renamed(&old, &text, &patch) {
                assert_eq!(format!("{tree:?}"), format!("{:?}", parse(FileId(0), text, Grammar::Hcl).unwrap()));
                spared += 1;
            }
        }
        assert!(spared > 30, "{spared}");
    }
}
