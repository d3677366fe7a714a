//! Reads a migration file.

use std::path::Path;

use super::{Instruction, Migration, MigrationFile, recipes};
use crate::analysis::SymbolKind;
use crate::rules::rewrite::Rewrite;
use crate::rules::strict::{Invalid, Strict};
use crate::rules::suggestion;
use crate::syntax::{Kind, Node};
use crate::workspace::{Source, normalize, version};

const KEYS: [&str; 9] = ["rename", "version", "source", "module", "resource", "data", "provider", "backend", "rewrite"];

/// `base` is the folder that holds `migrations/`.
pub fn read(root: Node, base: &Path) -> Result<MigrationFile, Invalid> {
    let settings = Strict::new(root, &KEYS)?;
    let version = settings.parsed("version", "a version such as \"2.0.0\"", version::parse)?;
    let mut file = MigrationFile { version, sources: sources(root)?, instructions: Vec::new() };
    let base = file.sources.first().map_or(base, |source| Path::new(&source.subfolder)).to_owned();
    for entry in root.entries() {
        let place = entry.key().place();
        let instruction = match entry.name() {
            "version" | "source" => continue,
            "rename" => Instruction::Rename(rename(entry, &file, &base)?),
            _ if file.version.is_none() && !file.sources.is_empty() => {
                return Err(Invalid::new(entry.key(), "the file names a `source` but no release", "add `version`"));
            }
            "rewrite" if file.version.is_some() => {
                let help = "put it in a file without `version`";
                return Err(Invalid::new(entry.key(), "a file with a `version` cannot hold a `rewrite`", help));
            }
            "rewrite" => Instruction::Rewrite(rewrite(entry)?, place),
            _ => Instruction::Edit(recipes::read(entry, &base, file.version.is_some())?.into(), place),
        };
        file.instructions.push(instruction);
    }
    Ok(file)
}

/// One address, or a list of them for providers that share their releases.
fn sources(root: Node) -> Result<Vec<Source>, Invalid> {
    let addresses = match root.value_of("source") {
        Some(list) if list.kind() == Kind::Tuple => list.children().collect(),
        one => Vec::from_iter(one),
    };
    let source = |node| {
        let help = "write the address of a published module or a provider";
        Source::parse(&Strict::text_of(node)?).ok_or_else(|| Invalid::new(node, "this is not a valid `source`", help))
    };
    addresses.into_iter().map(source).collect()
}

fn rename(block: Node, file: &MigrationFile, base: &Path) -> Result<Migration, Invalid> {
    let label = block.label(0).filter(|_| block.kind() == Kind::Block && block.label(1).is_none());
    let label = label
        .ok_or_else(|| Invalid::new(block.key(), "`rename` takes one label", "write `rename \"output\" { ... }`"))?;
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
        source: file.sources.first().cloned(),
    })
}

fn rewrite(block: Node) -> Result<Rewrite, Invalid> {
    let arguments = Strict::new(block, &["from", "to"])?;
    let (from, to) = (arguments.required("from")?, arguments.required("to")?);
    let rewrite = Rewrite::new(&from, &to).and_then(|rewrite| rewrite.check_that_it_ends().map(|()| rewrite));
    rewrite.map_err(|error| {
        let at = block.value_of(if error.is_of(&to) { "to" } else { "from" }).unwrap_or(block);
        Invalid::in_string(at, &error)
    })
}
