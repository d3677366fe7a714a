use super::Check;
use crate::rules::{Fix, Proposal, Rule};
use crate::syntax::literal::{is_identifier, quote};
use crate::syntax::{Block, Code, Edit, Editor, Kind, Node, Role};

pub static CHECK: Check = Check {
    rule: Rule {
        name: "quoted-reference",
        summary: "Write references and keywords in meta-arguments without quotes",
        explanation: "Applies to `depends_on`, `ignore_changes`, `provider`, `providers`, `when` and `on_failure`, and \
            only where Terraform itself reads them. In `ignore_changes`, `[\"*\"]` becomes `all`, and `\"tags.%\"` \
            or `\"rules.#\"` becomes the attribute itself, or goes if particular keys are named beside it.",
        before: "resource \"aws_instance\" \"web\" {\n  provider   = \"aws.west\"\n  depends_on = [\"aws_vpc.main\"]\n}\n",
        after: "resource \"aws_instance\" \"web\" {\n  provider   = aws.west\n  depends_on = [aws_vpc.main]\n}\n",
        ..Rule::SYNTAX
    },
    run: |_, root, out| {
        for block in Block::all_in(root.node) {
            if matches!(block.type_name(), "resource" | "data" | "module" | "output") {
                block.body().entries().for_each(|entry| check_entry(block, entry, out));
            }
        }
    },
};

fn check_entry(block: Block, entry: Node, out: &mut Vec<Proposal>) {
    match (block.type_name(), entry.name()) {
        (_, "depends_on") => out.extend(entry.value().children().filter_map(|item| unquote(item, &dependency(item)?))),
        ("resource" | "data", "provider") => out.extend(unquote_name(entry.value())),
        ("module", "providers") => out.extend(entry.entries().flat_map(Node::children).filter_map(unquote_name)),
        ("resource", "provisioner") => {
            for name in ["when", "on_failure"] {
                out.extend(entry.value_of(name).filter(|&value| is_keyword(value)).and_then(unquote_name));
            }
        }
        ("resource", "lifecycle") => {
            let Some(list) = entry.value_of("ignore_changes") else { return };
            if list.children().any(|item| item.text() == "\"*\"") {
                return out.extend(unquote(list, "all"));
            }
            for item in list.children() {
                out.extend(match only_counts_named_keys(item) {
                    true => remove(item),
                    false => attribute_path(item).and_then(|path| unquote(item, &path)),
                });
            }
        }
        _ => {}
    }
}

fn propose(node: Node, message: &'static str, editor: Editor) -> Option<Proposal> {
    Some(Proposal::new(&CHECK.rule, node.place(), message, Fix::from(editor.finish().ok()?).splittable()))
}

fn unquote(node: Node, bare: &str) -> Option<Proposal> {
    const MESSAGE: &str = "this needs no quotes";
    let code = Code::parse(bare).ok()?;
    if node.role() == Role::Key {
        // As a key of `providers` it is no expression, and takes no parentheses.
        return Some(Proposal::local(
            &CHECK.rule,
            node.place(),
            MESSAGE,
            [Edit::replace(node.span(), bare.to_owned())],
        ));
    }
    let mut editor = Editor::new();
    editor.replace(node, code);
    propose(node, MESSAGE, editor)
}

fn unquote_name(node: Node) -> Option<Proposal> {
    let is_dotted_name = node.kind() == Kind::String && node.name().split('.').all(is_identifier);
    is_dotted_name.then(|| unquote(node, node.name()))?
}

fn remove(item: Node) -> Option<Proposal> {
    let mut editor = Editor::new();
    editor.remove(item);
    propose(item, "this item is not needed, as the list names the keys themselves", editor)
}

/// Whether `item` is `"tags.%"` beside a `"tags.key"`. Ignoring all of `tags` would then be too much.
fn only_counts_named_keys(item: Node) -> bool {
    let map = item.name().strip_suffix('%').filter(|map| map.ends_with('.') && item.kind() == Kind::String);
    map.is_some_and(|map| {
        item.parent()
            .children()
            .any(|other| other.name().strip_prefix(map).is_some_and(|key| !matches!(key, "%" | "*" | "")))
    })
}

fn dependency(item: Node) -> Option<String> {
    (item.kind() == Kind::Quoted && item.value().kind() == Kind::Traversal)
        .then(|| item.name().trim_end_matches(".*").to_owned())
}

fn is_keyword(node: Node) -> bool {
    matches!(node.name(), "create" | "destroy" | "continue" | "fail")
}

/// Reads a path into a resource, in today's spelling or in 0.11's flat one.
fn attribute_path(item: Node) -> Option<String> {
    let path = item.string().filter(|_| item.kind() == Kind::String)?;
    if path.contains('[') {
        return Some(path.into_owned()).filter(|path| path.ends_with(|c: char| c == ']' || c.is_alphanumeric()));
    }
    let (first, rest) = path.split_once('.').unwrap_or((&path, ""));
    let mut bare = is_identifier(first).then(|| first.to_owned())?;
    let mut parts = rest.split('.');
    while let Some(part) = parts.next().filter(|part| !matches!(*part, "" | "%" | "#" | "*")) {
        // A key such as `kubernetes.io/role` has dots of its own.
        let key = [part].into_iter().chain(parts.clone()).collect::<Vec<_>>().join(".");
        match part {
            _ if part.bytes().all(|byte| byte.is_ascii_digit()) => bare += &format!("[{part}]"),
            _ if is_identifier(part) && !key.contains(['/', ':', ' ']) => bare += &format!(".{part}"),
            _ => return Some(format!("{bare}[{}]", quote(&key))),
        }
    }
    Some(bare)
}
