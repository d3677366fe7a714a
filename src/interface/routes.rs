//! What a caller must change to get from one release of a published module to another.

use std::path::{Path, PathBuf};

use super::changes::migrated;
use super::{Interface, InterfaceError};
use crate::analysis::SymbolKind;
use crate::migration::{self, Migration};
use crate::rules::bump::{Destination, Route};
use crate::syntax::{self, FileId, Grammar};
use crate::workspace::version::{self, Range, Version};
use crate::workspace::{Fault, Git, GitError};

/// What is known of a module's releases.
pub struct Releases<'a> {
    to: Version,
    migrations: Vec<Migration>,
    clone: Option<Repository<'a>>,
}

struct Repository<'a> {
    git: Git<'a>,
    /// In order of version.
    tags: Vec<(Version, String)>,
    target: String,
}

/// Why a caller cannot be carried over.
pub enum Unroutable {
    /// A rename falls inside the range of versions that it may be at.
    Ambiguous,
    /// The clone has no tag for its version.
    Untagged,
}

impl<'a> Releases<'a> {
    /// `recorded` are the migrations that name the module as their source.
    pub fn new(to: Version, mut recorded: Vec<Migration>, clone: Option<&'a Path>) -> Result<Self, InterfaceError> {
        let clone = clone.map(|dir| Repository::open(dir, &to)).transpose()?;
        recorded.extend(clone.as_ref().map(Repository::migrations).transpose()?.unwrap_or_default());
        // Those with no version stay in their files' order, after the rest.
        recorded.sort_by_key(|migration| (migration.version.is_none(), migration.version.clone()));
        Ok(Self { to, migrations: recorded, clone })
    }

    pub fn route(&self, subfolder: &str, from: &Range) -> Result<Result<Route, Unroutable>, InterfaceError> {
        let migrations = self.migrations.iter().filter(|migration| migration.module == Path::new(subfolder));
        let is_ahead = |version: &Version| from.is_below(version) && *version <= self.to;
        let is_inside = |version: &Version| from.lowest < *version && !from.is_below(version) && *version <= self.to;
        if migrations.clone().any(|migration| migration.version.as_ref().is_some_and(is_inside)) {
            return Ok(Err(Unroutable::Ambiguous));
        }
        let mut route = Route::default();
        let Some(clone) = &self.clone else {
            let ahead = migrations.filter(|migration| migration.version.as_ref().is_none_or(is_ahead));
            for (position, first) in ahead.clone().enumerate() {
                let to = migrated(ahead.clone().skip(position), first.kind, &first.from, |_| false);
                route.add(first.kind, &first.from, to);
            }
            return Ok(Ok(route));
        };
        // With both interfaces at hand, they show which migrations lie between them.
        let current = clone
            .tags
            .iter()
            .rfind(|(version, _)| from.lowest <= *version && !from.is_below(version) && *version <= self.to);
        let Some((_, current)) = current else { return Ok(Err(Unroutable::Untagged)) };
        let read =
            |tag| Interface::at(&clone.git, &clone.git.commit(&format!("refs/tags/{tag}"))?, Path::new(subfolder));
        let (old, new) = (read(current)?, read(&clone.target)?);
        let mut target = Destination { tag: clone.target.clone(), ..Destination::default() };
        for kind in [SymbolKind::Variable, SymbolKind::Output] {
            for entry in old.entries(kind) {
                let relevant = migrations
                    .clone()
                    .filter(|migration| migration.version.as_ref().is_none_or(|version| *version > from.lowest));
                let to = migrated(relevant, kind, &entry.name, |name| {
                    kind == SymbolKind::Variable && new.find(kind, name).is_some()
                });
                if let Some(successor) = new.find(kind, to) {
                    route.add(kind, &entry.name, to);
                    target.changed_defaults.extend(entry.has_another_default_than(successor).then(|| to.to_owned()));
                }
            }
        }
        target.variables = new.variables.into_iter().map(|variable| (variable.name, variable.required)).collect();
        target.outputs = new.outputs.into_iter().map(|output| output.name).collect();
        Ok(Ok(Route { target: Some(target), ..route }))
    }
}

impl Route {
    fn add(&mut self, kind: SymbolKind, from: &str, to: &str) {
        let renames = match kind {
            SymbolKind::Variable => &mut self.variables,
            SymbolKind::Output => &mut self.outputs,
            _ => return,
        };
        if from != to && renames.iter().all(|(known, _)| known != from) {
            renames.push((from.to_owned(), to.to_owned()));
        }
    }
}

impl<'a> Repository<'a> {
    fn open(dir: &'a Path, to: &Version) -> Result<Self, GitError> {
        let git = Git::at(dir);
        let mut tags: Vec<_> = git.tags()?.into_iter().filter_map(|tag| Some((version::parse(&tag)?, tag))).collect();
        tags.sort_by_key(|(version, tag)| (version.clone(), tag.len()));
        let target = tags
            .iter()
            .rfind(|(version, _)| version == to)
            .ok_or_else(|| GitError::Revision(to.to_string(), dir.to_owned()))?
            .1
            .clone();
        Ok(Self { git, tags, target })
    }

    /// The migration files that the new release carries.
    fn migrations(&self) -> Result<Vec<Migration>, InterfaceError> {
        let commit = self.git.commit(&format!("refs/tags/{}", self.target))?;
        let mut folders: Vec<PathBuf> = self
            .git
            .paths_ending(&commit, ".migration.hcl")?
            .iter()
            .filter_map(|path| Some(path.parent()?.to_owned()))
            .collect();
        folders.retain(|folder| folder.ends_with("migrations"));
        folders.dedup();
        let mut migrations = Vec::new();
        for folder in &folders {
            for (path, text) in self.git.files(&commit, folder, |name| name.ends_with(".migration.hcl"))? {
                let unreadable = |error| InterfaceError::Unreadable(path.clone(), Fault::Syntax(error));
                let tree = syntax::parse(FileId(0), text.into(), Grammar::Hcl).map_err(unreadable)?;
                let invalid = |invalid: crate::rules::strict::Invalid| {
                    unreadable(syntax::Problem::Grammar(invalid.to_string()).at(invalid.place.span))
                };
                migrations.extend(migration::read(tree.root(), folder.parent().unwrap_or(folder)).map_err(invalid)?);
            }
        }
        Ok(migrations)
    }
}
