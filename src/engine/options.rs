//! What a run is asked to do.

use std::path::PathBuf;

use crate::analysis::dialect::Dialect;
use crate::rules::{self, Group, Rule, suggestion};

/// The settings of a run. Each has the meaning of the flag of the same name, and wins over
/// `tfmigrate.hcl`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The files and folders that the rules may change. None means the current folder.
    pub paths: Vec<PathBuf>,
    /// The folder that is searched for callers.
    pub root: Option<PathBuf>,
    /// Globs of paths to leave alone.
    pub exclude: Vec<String>,
    /// Rules or groups to run, in place of the default ones.
    pub only: Vec<String>,
    /// Rules or groups not to run.
    pub skip: Vec<String>,
    /// Opt-in rules to run as well.
    pub enable: Vec<String>,
    /// The language that the code runs on today.
    pub from: Option<Dialect>,
    /// Whether to apply suggested types too.
    pub guess: bool,
    /// Files that hold the output of `terraform providers schema -json`.
    pub schemas: Vec<PathBuf>,
    /// A git revision: only modules that have changed since then are changed.
    pub changed_since: Option<String>,
}

/// The rules that are to run.
#[derive(Clone)]
pub struct RuleSet(Vec<&'static Rule>);

impl RuleSet {
    pub fn new(only: &[String], skip: &[String], enable: &[String]) -> Self {
        let is_named = |names: &[String], rule: &Rule| names.iter().any(|name| name == rule.name);
        let is_in_group = |names: &[String], rule: &Rule| names.iter().any(|name| name == rule.group.name());
        let is_wanted = |rule: &&Rule| {
            let by_default = !rule.is_opt_in && (only.is_empty() || is_in_group(only, rule));
            let by_name = is_named(only, rule) || is_named(enable, rule);
            !is_named(skip, rule) && (by_name || by_default && !is_in_group(skip, rule))
        };
        Self(rules::all().filter(is_wanted).collect())
    }

    pub fn has(&self, rule: &Rule) -> bool {
        self.0.contains(&rule)
    }

    /// Fails, with a suggestion, unless `name` is a rule or a group.
    pub fn check_name(name: &str) -> Result<(), String> {
        let names: Vec<&str> =
            Group::SELECTABLE.map(Group::name).into_iter().chain(rules::all().map(|rule| rule.name)).collect();
        if names.contains(&name) { Ok(()) } else { Err(suggestion(name, names)) }
    }
}
