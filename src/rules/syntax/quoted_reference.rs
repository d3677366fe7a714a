use super::Check;
use crate::rules::{Proposal, Rule};
use crate::syntax::literal::{is_identifier, quote};
use crate::syntax::{Edit, Kind, Node, layout};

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
        let mut deletions = Vec::new();
        let mut propose = |node: Node, bare: Option<String>| {
            let edit = bare.map(|bare| Edit::replace(node.span(), bare));
            out.extend(edit.map(|edit| Proposal::local(&CHECK.rule, node.place(), "this needs no quotes", [edit])));
        };
        for block in
            root.node.entries().filter(|block| matches!(block.name(), "resource" | "data" | "module" | "output"))
        {
            for entry in block.entries() {
                match (block.name(), entry.name()) {
                    (_, "depends_on") => entry.value().children().for_each(|item| propose(item, dependency(item))),
                    ("resource" | "data", "provider") => propose(entry.value(), dotted_name(entry.value())),
                    ("module", "providers") => {
                        entry.entries().flat_map(Node::children).for_each(|side| propose(side, dotted_name(side)))
                    }
                    ("resource", "provisioner") => {
                        let keywords =
                            entry.entries().filter(|argument| matches!(argument.name(), "when" | "on_failure"));
                        keywords.for_each(|argument| propose(argument.value(), keyword(argument.value())));
                    }
                    ("resource", "lifecycle") => {
                        for list in entry.entries_named("ignore_changes").map(Node::value) {
                            if list.children().any(|item| item.text() == "\"*\"") {
                                propose(list, Some(all_with_comments(list)));
                            } else {
                                for item in list.children() {
                                    if only_counts_named_keys(item) {
                                        deletions.push(item)
                                    } else {
                                        propose(item, attribute_path(item))
                                    }
                                }
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
        let delete = |item: Node| {
            Proposal::local(
                &CHECK.rule,
                item.place(),
                "the keys that are named beside this are enough",
                [layout::delete_element(item, only_counts_named_keys)],
            )
        };
        out.extend(deletions.into_iter().map(delete));
    },
};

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

fn keyword(node: Node) -> Option<String> {
    dotted_name(node).filter(|word| matches!(word.as_str(), "create" | "destroy" | "continue" | "fail"))
}

fn dotted_name(node: Node) -> Option<String> {
    (node.kind() == Kind::String && node.name().split('.').all(is_identifier)).then(|| node.name().to_owned())
}

fn all_with_comments(list: Node) -> String {
    let text = list.tree().text();
    let line_break = [layout::newline(text), layout::indentation(text, list.span().start())].concat();
    let comments: Vec<&str> = list.tree().comments_in(list.span()).iter().map(|comment| comment.of(text)).collect();
    format!("all {}", comments.join(&line_break)).trim_end().to_owned()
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
