//! The exact text that each operation gives.

use super::{applied, parse};
use crate::syntax::{self, Argument, Block, Code, Editor, Entry, FileId, Grammar, Node, Obstacle, Position};

fn code(text: &str) -> Code {
    Code::parse(text).unwrap()
}

/// The entry at a path of names.
fn at<'a>(root: Node<'a>, path: &str) -> Node<'a> {
    path.split('.').fold(root, |node, name| node.entry(name).unwrap())
}

#[track_caller]
fn check(before: &str, operate: impl for<'a> Fn(&mut Editor<'a>, Node<'a>), after: &str) {
    let tree = parse(before, if before.starts_with('{') { Grammar::JsonBlocks } else { Grammar::Hcl });
    let mut editor = Editor::new();
    operate(&mut editor, tree.root());
    assert_eq!(applied(&tree, &editor.finish().unwrap()), after);
}

#[test]
fn insertions_into_an_empty_block_compose() {
    check(
        "a {}\n",
        |editor, root| {
            editor.insert(at(root, "a"), Position::Usual, Entry::block("b", &[], []));
            editor.set(at(root, "a"), "x", code("1"));
            editor.set(at(root, "a"), "long", code("{k=[1,2]}"));
        },
        "a {\n  x    = 1\n  long = { k = [1, 2] }\n\n  b {}\n}\n",
    );
}

#[test]
fn a_removal_and_an_insertion_compose() {
    fn operate<'a>(editor: &mut Editor<'a>, root: Node<'a>) {
        editor.remove(at(root, "a.x"));
        editor.set(at(root, "a"), "z", code("3"));
    }
    check("a { x = 1 }\n", operate, "a {\n  z = 3\n}\n");
    check("a {\n  y = 2\n\n  x = 1\n}", operate, "a {\n  y = 2\n\n  z = 3\n}");
    check("a = { x = 1, y = 2 }\n", operate, "a = { y = 2, z = 3 }\n");
    check("a = {\r\n\ty = 2,\r\n\tx = 1\r\n}\r\n", operate, "a = {\r\n\ty = 2,\r\n\tz = 3\r\n}\r\n");
}

#[test]
fn paths_share_the_levels_that_they_make() {
    check(
        "a {\n  x = 1\n\n  lifecycle {}\n}\n",
        |editor, root| {
            editor.set_path(at(root, "a"), &["disk", "tags", "Owner"], 1, code("var.o")).unwrap();
            editor.set_path(at(root, "a"), &["disk", "tags", "a/b"], 1, Code::string("${x}")).unwrap();
        },
        "a {\n  x = 1\n\n  disk {\n    tags = {\n      Owner = var.o\n      \"a/b\" = \"$${x}\"\n    }\n  }\n\n  lifecycle {}\n}\n",
    );
}

#[test]
fn a_path_goes_through_every_block_and_stops_at_a_call() {
    check(
        "r {\n  k = 1\n}\ndynamic \"r\" {\n  content {}\n}\n",
        |editor, root| editor.set_path(root, &["r", "k"], 1, code("2")).unwrap(),
        "r {\n  k = 2\n}\ndynamic \"r\" {\n  content {\n    k = 2\n  }\n}\n",
    );
    let tree = parse("tags = merge(a, b)\n", Grammar::Hcl);
    let error = Editor::new().set_path(tree.root(), &["tags", "k"], 0, code("1")).unwrap_err();
    assert_eq!((error.obstacle, error.place.span.of(tree.text())), (Obstacle::NotAnObject, "merge(a, b)"));
}

#[test]
fn comments_stay_unless_they_are_discarded() {
    let before = "a {\n  y = 2\n\n  # Above.\n  x = [ # In.\n  ] # Beside.\n}\n";
    check(
        before,
        |editor, root| editor.remove(at(root, "a.x")),
        "a {\n  y = 2\n\n  # Above.\n  # In.\n  # Beside.\n}\n",
    );
    check(before, |editor, root| editor.discard(at(root, "a.x")), "a {\n  y = 2\n}\n");
    check(
        before,
        |editor, root| editor.set(at(root, "a"), "x", code("1")),
        "a {\n  y = 2\n\n  # Above.\n  # In.\n  x = 1 # Beside.\n}\n",
    );
}

#[test]
fn a_heading_and_a_licence_are_not_discarded() {
    check("# Sizes.\nx = 1\ny = 2\n", |editor, root| editor.discard(at(root, "x")), "# Sizes.\ny = 2\n");
    check("# Copyright us\na {}\n\nb {}\n", |editor, root| editor.discard(at(root, "a")), "# Copyright us\n\nb {}\n");
}

#[test]
fn a_removed_block_leaves_one_blank_line_at_most() {
    let before = "a {}\n\nb {}\n\nc {}";
    check(before, |editor, root| editor.remove(at(root, "a")), "b {}\n\nc {}");
    check(before, |editor, root| editor.remove(at(root, "b")), "a {}\n\nc {}");
    check(before, |editor, root| editor.remove(at(root, "c")), "a {}\n\nb {}");
    check(before, |editor, root| root.entries().for_each(|block| editor.remove(block)), "");
}

#[test]
fn a_block_can_be_added_to_a_file_with_no_code() {
    for (before, after) in
        [("", "a {}\n"), ("\u{feff}", "\u{feff}a {}\n"), ("\n\n", "a {}\n"), ("# Note.", "# Note.\n\na {}")]
    {
        check(before, |editor, root| editor.insert(root, Position::Last, Entry::block("a", &[], [])), after);
    }
}

#[test]
fn an_expression_gets_the_parentheses_that_its_place_needs() {
    fn operate<'a>(editor: &mut Editor<'a>, root: Node<'a>) {
        for name in root.descendants().filter(|node| node.text() == "old" && node.children().next().is_none()) {
            editor.replace(name, code("p+q"));
        }
    }
    check(
        "a = [old * 2, 2 - old, old.id, f(old)]\n",
        operate,
        "a = [(p + q) * 2, 2 - (p + q), (p + q).id, f(p + q)]\n",
    );
    check("a = 1 # Why.\n", |editor, root| editor.set(root, "a", code("<<E\nx\nE")), "a = (<<E\nx\nE\n) # Why.\n");
    check("a = 1\n", |editor, root| editor.set(root, "a", code("<<E\nx\nE")), "a = <<E\nx\nE\n");
}

#[test]
fn text_that_is_not_one_expression_is_refused() {
    for text in ["", "1 2", "1) + (2", "1)\ny = (2", "a = 1", "\"open"] {
        assert!(Code::parse(text).is_err(), "{text}");
    }
}

#[test]
fn a_block_moves_to_another_file_with_its_comments_and_edits() {
    let from = parse("a {\n  # Why.\n  b {\n    x = var.old # How.\n    y = <<E\n text\nE\n  }\n}\n", Grammar::Hcl);
    let to = syntax::parse(FileId(1), "c {\n\tz = 1\n}\n".into(), Grammar::Hcl).unwrap();
    let mut editor = Editor::new();
    editor.replace(at(from.root(), "a.b.x").value(), code("var.new"));
    let block = editor.take(at(from.root(), "a.b")).unwrap();
    editor.insert(to.root(), Position::Last, block);
    let edited = editor.finish().unwrap();
    assert_eq!(applied(&from, &edited), "a {\n}\n");
    assert_eq!(applied(&to, &edited), "c {\n\tz = 1\n}\n\n# Why.\nb {\n\tx = var.new # How.\n\ty = <<E\n text\nE\n}\n");
}

#[test]
fn a_block_becomes_an_argument_and_back() {
    let (block, object) =
        ("# Why.\nt {\n  k = 1 # How.\n}       # So.\n", "# Why.\nt = {\n  k = 1 # How.\n}       # So.\n");
    fn to_object<'a>(editor: &mut Editor<'a>, root: Node<'a>) {
        let block = Block::cast(at(root, "t")).unwrap();
        editor.replace_entry(block, [Entry::argument("t", Code::of_block(block).unwrap())]);
    }
    check(block, to_object, object);
    fn to_blocks<'a>(editor: &mut Editor<'a>, root: Node<'a>) {
        editor.argument_to_blocks(Argument::named(root, "t").unwrap()).unwrap();
    }
    check(object, to_blocks, block);
    let blocks = "t {\n  k = 1\n}\n\nt {\n  k = 2\n  l = 3\n}\n";
    check("t = [{ \"k\" : 1 }, { k = 2, l = 3 }]\n", to_blocks, blocks);
}

#[test]
fn a_new_file_is_formatted() {
    let variable = Entry::block("variable", &["a"], Entry::parse("type=string\ndefault =\"x\"").unwrap());
    let doubtful = Entry::block("b", &[], [Entry::argument("c", code("1"))]).under_comment("Unsure.").commented_out();
    assert_eq!(
        Entry::file([variable, doubtful]),
        "variable \"a\" {\n  type    = string\n  default = \"x\"\n}\n\n# Unsure.\n# b {\n#   c = 1\n# }\n"
    );
}

const JSON: &str = r#"{
  "variable": {
    "v": {"default": 1}
  },
  "module": {
    "m": {
      "source": "./m",
      "name": "a-${upper(\"b\")}"
    }
  }
}
"#;

#[test]
fn json_gains_and_loses_members() {
    check(
        JSON,
        |editor, root| {
            editor.remove(at(root, "variable"));
            editor.remove(at(root, "module.name"));
            editor.set(at(root, "module"), "tags", code("{ a = \"x-${var.y}\", b = f(\"$${\") }"));
            editor.set(at(root, "module"), "depends_on", code("[a.b]"));
            editor.insert(root, Position::Last, Entry::block("module", &["n"], [Entry::argument("x", code("-1"))]));
        },
        r#"{
  "module": {
    "m": {
      "source": "./m",
      "tags": {
        "a": "x-${var.y}",
        "b": "${f(\"$${\")}"
      },
      "depends_on": ["a.b"]
    },
    "n": {
      "x": -1
    }
  }
}
"#,
    );
}

#[test]
fn code_in_a_json_string_is_read_and_replaced() {
    let tree = parse(JSON, Grammar::JsonBlocks);
    assert_eq!(Code::of(at(tree.root(), "module.name").value()).text(), "\"a-${upper(\"b\")}\"");
    check(
        JSON,
        |editor, root| {
            let call = root.descendants().find(|node| node.is_call()).unwrap();
            editor.replace(call.arguments().next().unwrap(), code("f(\"c\")"));
        },
        &JSON.replace(r#"\"b\""#, r#"f(\"c\")"#),
    );
}

#[test]
fn json_data_takes_only_constants() {
    let tree = parse(JSON, Grammar::JsonBlocks);
    let mut editor = Editor::new();
    editor.set(at(tree.root(), "variable"), "default", code("var.other"));
    assert_eq!(editor.finish().unwrap_err().obstacle, Obstacle::NoJsonForm);
}

#[test]
fn a_path_in_json_goes_through_lists_of_blocks_and_dynamic_ones() {
    let before = r#"{"module": {"m": {"r": [{"k": 1}, {"j": 1}], "dynamic": {"r": {"content": {"k": 1}}}}}}"#;
    let after = r#"{"module": {"m": {"r": [{"k": 2}, {"j": 1, "k": 2}], "dynamic": {"r": {"content": {"k": 2}}}}}}"#;
    check(before, |editor, root| editor.set_path(at(root, "module"), &["r", "k"], 1, code("2")).unwrap(), after);
}

#[test]
fn a_json_key_is_renamed_only_for_all_the_blocks_under_it() {
    let text = r#"{"data": {"old": {"a": {}, "b": {}}}}"#;
    let rename_all = text.replace("old", "new");
    check(
        text,
        |editor, root| root.entries().for_each(|block| editor.rename(block.label(0).unwrap(), "new")),
        &rename_all,
    );
    let tree = parse(text, Grammar::JsonBlocks);
    let mut editor = Editor::new();
    editor.rename(at(tree.root(), "data").label(0).unwrap(), "new");
    assert_eq!(editor.finish().unwrap_err().obstacle, Obstacle::SharedKey);
}
