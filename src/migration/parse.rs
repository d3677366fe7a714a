//! Reads a migration file.

use std::path::Path;

use super::Migration;
use crate::analysis::SymbolKind;
use crate::rules::strict::{Invalid, Strict};
use crate::rules::suggestion;
use crate::syntax::{Kind, Node};
use crate::workspace::{Source, normalize, version};

/// `base` is the folder that holds `migrations/`.
pub fn read(root: Node, base: &Path) -> Result<Vec<Migration>, Invalid> {
    let file = Strict::new(root, &["rename", "version", "source"])?;
    let version = file.parsed("version", "a version such as \"2.0.0\"", version::parse)?;
    let source = file.parsed("source", "the address of a published module", Source::parse)?;
    let base = source.as_ref().map_or(base, |source| Path::new(&source.subfolder));
    let rename = |block: Node| {
        let label = block.label(0).filter(|_| block.kind() == Kind::Block && block.label(1).is_none());
        let label = label.ok_or_else(|| {
            Invalid::new(block.key(), "`rename` takes one label", "write `rename \"output\" { ... }`")
        })?;
        let unknown_kind = || {
            Invalid::new(
                label,
                format!("`{}` cannot be renamed", label.name()),
                suggestion(label.name(), SymbolKind::RENAMABLE.map(SymbolKind::keyword)),
            )
        };
        let kind =
            SymbolKind::RENAMABLE.into_iter().find(|kind| kind.keyword() == label.name()).ok_or_else(unknown_kind)?;
        let arguments = Strict::new(block, &["module", "from", "to"])?;
        Ok(Migration {
            kind,
            module: normalize(&base.join(arguments.string("module")?.unwrap_or_default())),
            from: arguments.required("from")?,
            to: arguments.required("to")?,
            place: block.value_of("from").unwrap_or(label).place(),
            module_place: block.value_of("module").unwrap_or(label).place(),
            version: version.clone(),
            source: source.clone(),
        })
    };
    root.entries_named("rename").map(rename).collect()
}
