//! Reads what only a provider's release asks for: `change_type`, `split` and `deprecated`.

use super::recipes::{content, formula, operation_names, operations_in};
use crate::rules::operations::{Handover, Reshaping, Split, TypeChange};
use crate::rules::strict::{Invalid, Strict};
use crate::syntax::literal::is_identifier;
use crate::syntax::{Node, Role};

pub const KEYS: [&str; 3] = ["change_type", "split", "deprecated"];

pub fn read(recipe: Node) -> Result<Reshaping, Invalid> {
    Ok(Reshaping {
        is_deprecation: flag(recipe, "deprecated")?,
        type_change: recipe.entry("change_type").map(|block| type_change(block, recipe.name())).transpose()?,
        splits: recipe.entries_named("split").map(|block| split(block, recipe.name())).collect::<Result<_, _>>()?,
    })
}

fn flag(block: Node, key: &str) -> Result<bool, Invalid> {
    let Some(value) = block.value_of(key) else { return Ok(false) };
    value.boolean().ok_or_else(|| Invalid::new(value, "expected `true` or `false`", format!("write `{key} = true`")))
}

/// Checks a block's keys, and gives its `to`.
fn new_type<'a>(block: Node<'a>, own_keys: &[&'static str]) -> Result<(Strict<'a>, String), Invalid> {
    let settings = Strict::new(block, &own_keys.iter().copied().chain(operation_names()).collect::<Vec<_>>())?;
    let to = settings.required("to")?;
    if !is_identifier(&to) {
        let at = block.value_of("to").unwrap_or(block);
        return Err(Invalid::new(at, "this is not a type", "write a type such as \"acme_network\""));
    }
    Ok((settings, to))
}

fn type_change(block: Node, keyword: &str) -> Result<TypeChange, Invalid> {
    let (_, to) = new_type(block, &["to", "import", "moved"])?;
    let handover = match (keyword, flag(block, "moved")?, formula(block, "import")?) {
        ("data", false, None) => Handover::None,
        ("resource", true, None) => Handover::Moved,
        ("resource", false, Some(id)) => Handover::Import(id),
        ("resource", ..) => {
            let help = "add either `import = ID` or, if the provider can convert the state, `moved = true`";
            return Err(Invalid::new(block.key(), "the state must follow a resource's type in one way", help));
        }
        _ => {
            let help = "use `import` and `moved` for a resource, and neither for a data source";
            return Err(Invalid::new(
                block.key(),
                format!("this `change_type` does not fit a `{keyword}` block"),
                help,
            ));
        }
    };
    Ok(TypeChange { to, handover, operations: operations_in(block, true)? })
}

fn split(block: Node, keyword: &str) -> Result<Split, Invalid> {
    let (settings, to) = new_type(block, &["to", "import", "link", "attributes"])?;
    let parts: Vec<String> = block.all(Role::Label).map(|label| label.name().to_owned()).collect();
    if keyword != "resource" || parts.is_empty() || !parts.iter().all(|part| is_identifier(part)) {
        let help = "write `split \"NAME\" { ... }` in a `resource` block";
        return Err(Invalid::new(block.key(), "`split` takes a resource's own arguments or blocks as labels", help));
    }
    let missing = |key: &str| Invalid::new(block.key(), format!("`{key}` is missing"), format!("add `{key}`"));
    Ok(Split {
        parts,
        to,
        link: content(block.entry("link").ok_or_else(|| missing("link"))?, |_| true)?,
        import: formula(block, "import")?.ok_or_else(|| missing("import"))?,
        attributes: settings.strings("attributes")?.into_iter().map(|(name, _)| name).collect(),
        operations: operations_in(block, true)?,
    })
}
