//! `tfmigrate.hcl`, the optional settings at the root.

use std::path::{Path, PathBuf};

use super::options::RuleSet;
use crate::analysis::dialect::Dialect;
use crate::analysis::{Fact, Facts};
use crate::rules::strict::{Invalid, Strict};
use crate::syntax::{Kind, Node};
use crate::workspace::{Globs, normalize};

pub const FILE_NAME: &str = "tfmigrate.hcl";

#[derive(Default)]
pub struct Config {
    pub exclude: Vec<String>,
    pub only: Vec<String>,
    pub skip: Vec<String>,
    pub enable: Vec<String>,
    pub schemas: Vec<PathBuf>,
    /// The first that matches a module decides; `None` matches all.
    pub dialects: Vec<(Option<Globs>, Dialect)>,
    pub facts: Facts,
}

impl Config {
    pub fn read(body: Node, root: &Path) -> Result<Self, Invalid> {
        let file = Strict::new(
            body,
            &[
                "exclude",
                "only",
                "skip",
                "enable",
                "schemas",
                "from",
                "dialect",
                "remote_state",
                "module_source",
                "var_files",
            ],
        )?;
        let rules = |key| {
            let checked = |(name, node): (String, Node)| match RuleSet::check_name(&name) {
                Ok(()) => Ok(name),
                Err(help) => Err(Invalid::new(node, format!("there is no rule or group `{name}`"), help)),
            };
            file.strings(key)?.into_iter().map(checked).collect::<Result<Vec<_>, _>>()
        };
        let globs = |globs: &[(String, Node)], place: Node| {
            Globs::new(root, globs.iter().map(|(glob, _)| glob))
                .map_err(|error| Invalid::new(place, "this glob is not valid", error.to_string()))
        };
        let dialect_in = |body: &Strict| body.parsed("from", "\"0.11\" or \"0.12\"", |version| version.parse().ok());

        let mut dialects = Vec::new();
        for block in body.entries_named("dialect") {
            let settings = Strict::new(block, &["paths", "from"])?;
            settings.required("from")?;
            let paths = globs(&settings.strings("paths")?, block)?;
            dialects.extend(dialect_in(&settings)?.map(|dialect| (Some(paths), dialect)));
        }
        dialects.extend(dialect_in(&file)?.map(|dialect| (None, dialect)));

        let fact = |block: Node, keys: &[&'static str]| {
            let (settings, [subject, .., answer]) = (Strict::new(block, keys)?, keys) else { return Ok(None) };
            let module = match block.value_of(answer) {
                Some(value) if value.kind() == Kind::Null => None,
                _ => Some(normalize(&root.join(settings.required(answer)?))),
            };
            if let Some(value) = block.value_of(answer).filter(|_| module.as_ref().is_some_and(|dir| !dir.is_dir())) {
                return Err(Invalid::new(
                    value,
                    "there is no such folder",
                    "write a path from the folder that holds tfmigrate.hcl, or `null`",
                ));
            }
            let paths = match *subject {
                "paths" => settings.strings(subject)?,
                _ => vec![(settings.required(subject)?, block)],
            };
            Ok(Some(Fact { paths: globs(&paths, block)?, name: settings.string("name")?, module }))
        };
        let all = |block_type, keys| {
            body.entries_named(block_type).filter_map(|block| fact(block, keys).transpose()).collect::<Result<_, _>>()
        };
        let facts = Facts {
            producers: all("remote_state", &["reader", "name", "producer"])?,
            sources: all("module_source", &["caller", "name", "module"])?,
            var_files: all("var_files", &["paths", "module"])?,
        };
        let exclude = file.strings("exclude")?;
        globs(&exclude, body.value_of("exclude").unwrap_or(body))?;
        Ok(Self {
            exclude: exclude.into_iter().map(|(glob, _)| glob).collect(),
            only: rules("only")?,
            skip: rules("skip")?,
            enable: rules("enable")?,
            schemas: file.strings("schemas")?.into_iter().map(|(path, _)| root.join(path)).collect(),
            dialects,
            facts,
        })
    }
}
