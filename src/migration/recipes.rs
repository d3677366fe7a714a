//! Reads the blocks of a migration file that hold operations: `module`, `resource` and the like.

use std::path::Path;

use crate::rules::Severity;
use crate::rules::operations::{
    Action, ArgumentPath, Condition, Content, Formula, NamePattern, Operation, Recipe, Report, Selector, Subject,
};
use crate::rules::strict::{Invalid, Strict};
use crate::syntax::{Block, Code, Entry, Kind, Node, Role};
use crate::workspace::version::Constraint;
use crate::workspace::{Source, normalize};

use super::reshaping;

const NARROWING: [&str; 3] = ["name", "version", "where"];

/// Each operation, with its keys.
const OPERATIONS: [(&str, &[&str]); 14] = [
    ("rename", &["to", "value", "read", "when"]),
    ("set", &["value", "when"]),
    ("default", &["value", "when"]),
    ("old_default", &["value", "when"]),
    ("unset", &["when"]),
    ("remove", &["when", "otherwise"]),
    ("require", &["message", "when"]),
    ("report", &["message", "when"]),
    ("note", &["message", "when"]),
    ("add", &[]),
    ("to_blocks", &["to", "for_each", "content", "read", "when"]),
    ("to_argument", &["to", "value", "read", "when"]),
    ("attribute", &["to", "read", "report", "note", "when"]),
    ("output", &["to", "read", "report", "note"]),
];

/// In a release's file, a `module` block names a folder of the module that is released.
pub fn read(block: Node, base: &Path, is_release: bool) -> Result<Recipe, Invalid> {
    let keyword = block.name();
    let Some(label) = block.label(0).filter(|_| block.label(1).is_none()) else {
        let example = if keyword == "module" { "./modules/vpc" } else { "TYPE" };
        let help = format!("write `{keyword} \"{example}\" {{ ... }}`");
        return Err(Invalid::new(block.key(), format!("`{keyword}` takes one label"), help));
    };
    let for_providers = reshaping::KEYS.into_iter().filter(|_| is_release && keyword != "module");
    let keys: Vec<&str> = NARROWING.into_iter().chain(operation_names()).chain(for_providers).collect();
    let settings = Strict::new(block, &keys)?;
    let condition =
        |(text, node): (String, Node)| Condition::parse(&text).map_err(|error| Invalid::in_string(node, &error));
    let selector = Selector {
        subject: subject(keyword, label, base, is_release)?,
        name: settings.parsed("name", "a name or a glob", |text| NamePattern::parse(text).ok())?,
        version: settings.parsed("version", "a constraint such as \"< 8\"", Constraint::parse)?,
        conditions: settings.strings("where")?.into_iter().map(condition).collect::<Result<_, _>>()?,
    };
    for entry in block.entries().filter(|entry| NARROWING.contains(&entry.name())) {
        if is_release {
            return Err(Invalid::new(
                entry.key(),
                "a file with a `version` applies to every matching block, so it cannot select some",
                "use `when` in an operation",
            ));
        } else if entry.name() == "version" && !matches!(selector.subject, Subject::Published(_)) {
            return Err(Invalid::new(entry.key(), "only a published module's calls have a version", "remove it"));
        }
    }
    Ok(Recipe {
        selector,
        operations: operations_in(block, is_release)?,
        is_typed: false,
        reshaping: reshaping::read(block)?,
    })
}

pub(super) fn operation_names() -> impl Iterator<Item = &'static str> {
    OPERATIONS.iter().map(|(name, _)| *name)
}

pub(super) fn operations_in(block: Node, is_release: bool) -> Result<Vec<Operation>, Invalid> {
    let mut operations = Vec::new();
    for entry in block.entries() {
        if let Some(&(_, keys)) = OPERATIONS.iter().find(|(name, _)| *name == entry.name()) {
            operations.extend(operations_of(entry, keys, is_release)?);
        }
    }
    Ok(operations)
}

fn subject(keyword: &str, label: Node, base: &Path, is_release: bool) -> Result<Subject, Invalid> {
    let text = Strict::text_of(label)?;
    if keyword == "module" {
        let published = Source::parse(&text).filter(|_| !is_release);
        return Ok(published.map_or_else(|| Subject::Local(normalize(&base.join(&text))), Subject::Published));
    }
    let name =
        NamePattern::parse(&text).map_err(|error| Invalid::new(label, "this glob is not valid", error.to_string()))?;
    Ok(match keyword {
        "resource" => Subject::Resource(name),
        "data" => Subject::Data(name),
        "provider" => Subject::Provider(name),
        _ => Subject::Backend(name),
    })
}

/// One operation for each label of a block.
fn operations_of(block: Node, keys: &[&'static str], is_release: bool) -> Result<Vec<Operation>, Invalid> {
    let name = block.name();
    let mut paths: Vec<ArgumentPath> = block.all(Role::Label).map(path).collect::<Result<_, _>>()?;
    if block.kind() != Kind::Block || paths.is_empty() && !matches!(name, "report" | "note" | "add") {
        let help = format!("write `{name} \"NAME\" {{ ... }}`");
        return Err(Invalid::new(block.key(), format!("`{name}` is a block, with what it changes as its label"), help));
    }
    if name != "add" {
        Strict::new(block, keys)?;
    }
    paths.extend(paths.is_empty().then(ArgumentPath::default));
    let mut operations = Vec::new();
    for path in paths {
        let operation = Operation { action: action(block, &path)?, when: formula(block, "when")?, path };
        if operation.destination().is_some_and(|to| !operation.path.can_move_to(to)) {
            let at = block.value_of("to").unwrap_or(block);
            return Err(Invalid::new(
                at,
                "the old and new path must be the same up to `[*]`",
                "move it within each element",
            ));
        }
        if !is_release && name == "attribute" && operation.when.is_some() {
            return Err(Invalid::new(
                block.key(),
                "`attribute` takes `when` only in a provider's release",
                "remove it",
            ));
        }
        if !is_release && !operation.shows_when_done() {
            let message = format!("this `{name}` would run again on every `apply`, and undo later edits");
            return Err(Invalid::new(
                block.key(),
                message,
                "put it in a file with a `version`, which only `bump` runs",
            ));
        }
        operations.push(operation);
    }
    Ok(operations)
}

fn action(block: Node, own: &ArgumentPath) -> Result<Action, Invalid> {
    let text = |key| block.value_of(key).map(Strict::text_of).transpose();
    let missing = |key| Invalid::new(block.key(), format!("`{key}` is missing"), format!("add `{key} = ...`"));
    let to = block.value_of("to").map(path).transpose()?;
    let (value, read) = (formula(block, "value")?, formula(block, "read")?);
    let report = |severity, key| Ok::<_, Invalid>(text(key)?.map(|message| Report { severity, message }));
    Ok(match block.name() {
        "rename" => Action::Rename { to: to.ok_or_else(|| missing("to"))?, value, read },
        "set" => Action::Set(value.ok_or_else(|| missing("value"))?),
        "default" => Action::Default(value.ok_or_else(|| missing("value"))?),
        "old_default" => Action::OldDefault(value.ok_or_else(|| missing("value"))?),
        "unset" => Action::Unset,
        "remove" => Action::Remove { otherwise: text("otherwise")? },
        "require" => Action::Require { message: text("message")? },
        "report" => Action::Report(report(Severity::Error, "message")?.ok_or_else(|| missing("message"))?),
        "note" => Action::Report(report(Severity::Note, "message")?.ok_or_else(|| missing("message"))?),
        "add" => match block.entries().find(|entry| entry.kind() != Kind::Block && entry.name() != "when") {
            Some(argument) => return Err(Invalid::new(argument.key(), "`add` adds blocks", "use `set` or `default`")),
            None => Action::Add(content(block, |entry| entry.is_block())?),
        },
        "to_blocks" => Action::ToBlocks {
            to: to.unwrap_or_else(|| own.clone()),
            for_each: formula(block, "for_each")?,
            content: block.entry("content").map(|block| content(block, |_| true)).transpose()?,
            read,
        },
        "to_argument" => Action::ToArgument { to: to.unwrap_or_else(|| own.clone()), value, read },
        _ if block.entries().next().is_none() => return Err(missing("to")),
        _ => Action::Attribute {
            to,
            read,
            report: report(Severity::Error, "report")?.or(report(Severity::Note, "note")?),
        },
    })
}

fn path(node: Node) -> Result<ArgumentPath, Invalid> {
    let text = crate::syntax::literal::decode(node.name());
    let text = if node.kind() == Kind::Word { text.into_owned() } else { Strict::text_of(node)? };
    ArgumentPath::parse(&text).map_err(|error| Invalid::in_string(node, &error))
}

pub(super) fn formula(block: Node, key: &str) -> Result<Option<Formula>, Invalid> {
    let Some(node) = block.value_of(key) else { return Ok(None) };
    let formula = Formula::of(&Code::of(node)).filter(|_| node.kind() != Kind::Body);
    let formula =
        formula.ok_or_else(|| Invalid::new(node, "expected an expression", format!("write `{key} = ...`")))?;
    let (wrong, right) = if key == "read" { ("old", "new") } else { ("new", "old") };
    if formula.mentions(wrong) {
        return Err(Invalid::new(
            node,
            format!("`{wrong}` has no meaning in `{key}`"),
            format!("did you mean `{right}`?"),
        ));
    }
    Ok(Some(formula))
}

pub(super) fn content(node: Node, is_wanted: impl Fn(&Entry) -> bool) -> Result<Content, Invalid> {
    let not_a_block = || Invalid::new(node.key(), format!("`{}` is a block", node.name()), "write it without `=`");
    let entries = Entry::all_in(Block::cast(node).ok_or_else(not_a_block)?.body());
    Content::parse(&Entry::file(entries.into_iter().filter(is_wanted))).map_err(|_| not_a_block())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_reference_has_each_operation_with_its_keys() {
        let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/operations.md")).unwrap();
        for (name, keys) in super::OPERATIONS {
            let keys = if keys.is_empty() { String::new() } else { format!("Keys: `{}`.\n", keys.join("`, `")) };
            assert!(page.contains(&format!("\n## `{name}`\n\n{keys}")), "`{name}` must start with: {keys}");
        }
    }
}
