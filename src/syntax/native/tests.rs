use crate::syntax::{FileId, Grammar, parse};

/// What each node is, with its text.
fn nodes(text: &str) -> Vec<String> {
    let tree = parse(FileId(0), text.into(), Grammar::Hcl).unwrap();
    tree.root().descendants().skip(1).map(|node| format!("{:?} {}", node.kind(), node.text())).collect()
}

fn error(text: &str) -> (usize, String) {
    let error = parse(FileId(0), text.into(), Grammar::Hcl).unwrap_err();
    (error.span.start(), error.to_string())
}

#[test]
fn pieces_of_one_shape_keep_their_own_tokens() {
    let found = nodes("a = b.c[\"d\"]\nlong = var.x.y /* why */ [<<E\nz\nE\n]\n");
    let first = ["Attribute a = b.c[\"d\"]", "Word a", "Traversal b.c[\"d\"]", "Name b", "Field c", "Index [\"d\"]"];
    assert_eq!(found[..6], first);
    assert_eq!(found[10..], ["Name var", "Field x", "Field y", "Index [<<E\nz\nE\n]", "Heredoc <<E\nz\nE"]);
}

#[test]
fn a_key_is_a_word_only_if_it_is_one_name() {
    let found = nodes("a = { true = 1, for : 2, b.c = 3, d ? e : f = 4 }");
    for key in ["Word true", "Word for", "Traversal b.c", "Conditional d ? e : f", "Item for : 2"] {
        assert!(found.iter().any(|node| node == key), "{key} in {found:?}");
    }
}

#[test]
fn a_keyword_before_a_dot_is_a_name() {
    assert_eq!(nodes("provider = null.west")[2..], ["Traversal null.west", "Name null", "Field west"]);
}

#[test]
fn a_fault_is_shown_where_it_is_in_the_file() {
    assert_eq!(error("a {\n  b = {\n    c = 1 +\n  }\n}\n"), (23, "expected a value".to_owned()));
    assert_eq!(error("a {\n  bb = 1\n  c = 1\n  bb = 2\n}\n"), (23, "this argument is set twice".to_owned()));
    assert_eq!(error("a {\n  b = 1 }\n"), (12, "expected the end of the line".to_owned()));
    assert_eq!(error("a { b {} }\n").0, 4);
}
