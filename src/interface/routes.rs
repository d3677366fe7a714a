//! What a caller must change to get from one release of a published module to another.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::upgrade::{Upgrade, is_beyond_doubt};
use super::{Difference, Interface, InterfaceError, compare};
use crate::analysis::SymbolKind;
use crate::migration::{self, Draft, MigrationFile};
use crate::rules::bump::calls::{Destination, Route, Unroutable};
use crate::rules::operations::{Action, Operation, Pin, Signature, Spelling};
use crate::syntax::{self, FileId, Grammar};
use crate::workspace::version::{Range, Tag, Version};
use crate::workspace::{Commit, Fault, Git, GitError, Source};

/// What is known of a module's releases.
pub struct Releases<'a> {
    to: Version,
    /// In the order of their versions. Those with none come last.
    files: Vec<MigrationFile>,
    clone: Option<Repository<'a>>,
    /// Whether to make the renames that the clone only suggests.
    guesses: bool,
    /// By folder: the earliest version that a call is at, and what no file records from there on.
    unrecorded: BTreeMap<String, (Version, Upgrade)>,
}

struct Repository<'a> {
    git: Git<'a>,
    /// In order of version, each with its name.
    tags: Vec<(Tag, String)>,
    /// By commit and folder.
    interfaces: BTreeMap<(String, String), Rc<Interface>>,
}

impl<'a> Releases<'a> {
    /// `recorded` are the files that name the module as their source.
    pub fn new(
        source: &Source,
        to: Version,
        mut recorded: Vec<MigrationFile>,
        clone: Option<&'a Path>,
        guesses: bool,
    ) -> Result<Self, InterfaceError> {
        let (dir, clone) = (clone, clone.map(Repository::open).transpose()?);
        if let Some((dir, clone)) = dir.zip(clone.as_ref()) {
            let release = clone.tags.iter().find(|(tag, _)| tag.version == to);
            let (_, name) = release.ok_or_else(|| GitError::Revision(to.to_string(), dir.to_owned()))?;
            // The module may keep files about the modules that it calls. A fork's name its origin.
            let is_its_own = |file: &MigrationFile| file.sources.iter().all(|named| named.name() == source.name());
            recorded.extend(clone.migrations(&clone.commit_of(name)?)?.into_iter().filter(is_its_own));
        }
        recorded.sort_by_key(|file| (file.version.is_none(), file.version.clone()));
        Ok(Self { to, files: recorded, clone, guesses, unrecorded: BTreeMap::new() })
    }

    pub fn route(&mut self, folder: &str, pin: Option<&Pin>) -> Result<Result<Route, Unroutable>, InterfaceError> {
        let Some(pin) = pin else { return Ok(Err(Unroutable::Unknown)) };
        // The clone knows a commit better than a comment does.
        let at_commit = match (&self.clone, &pin.spelling) {
            (Some(clone), Spelling::Commit(_)) => match clone.release_at(pin)? {
                None => return Ok(Err(Unroutable::Untagged)),
                found => found,
            },
            _ => None,
        };
        let from = at_commit.as_ref().map(|(tag, _)| Range::exactly(tag.version.clone())).or_else(|| pin.versions());
        let is_narrow = |range: &Range| range.is_below(&Version::new(range.lowest.major.saturating_add(1), 0, 0));
        let from = match from {
            Some(from) if from.lowest > self.to => return Ok(Err(Unroutable::Past)),
            Some(from) if is_narrow(&from) => from,
            _ => return Ok(Err(Unroutable::Unknown)),
        };
        let (mut operations, mut unversioned) = (Vec::new(), Vec::new());
        for files in self.files.chunk_by(|a, b| a.version == b.version) {
            let own = migration::operations_of_release(files, Path::new(folder));
            match &files[0].version {
                None => unversioned.extend(own),
                Some(version) if own.is_empty() || *version <= from.lowest || *version > self.to => {}
                Some(version) if from.is_below(version) => operations.extend(own),
                Some(_) => return Ok(Err(Unroutable::Ambiguous)),
            }
        }
        let Some(clone) = &mut self.clone else {
            operations.append(&mut unversioned);
            return Ok(Ok(Route { operations, ..Route::default() }));
        };

        let own_tag = at_commit.as_ref().map(|(tag, _)| tag).or(pin.tag());
        let current =
            clone.tag(own_tag, |version| from.lowest <= *version && !from.is_below(version) && *version <= self.to);
        let (Some(current), Some(target)) = (current, clone.tag(own_tag, |version| *version == self.to)) else {
            return Ok(Err(Unroutable::Untagged));
        };
        let old = at_commit.map_or_else(|| clone.commit_of(&current), |(_, commit)| Ok(commit))?;
        let commit = clone.commit_of(&target)?;
        let (old, new) = (clone.interface(&old, folder)?, clone.interface(&commit, folder)?);
        if new.is_absent {
            return Ok(Err(Unroutable::Gone));
        }
        operations.extend(those_between(unversioned, &old, &new));
        let accepts = |difference: &Difference| self.guesses || is_beyond_doubt(difference, &new);
        let upgrade = Upgrade::of(&compare(&old, &new, &operations), accepts, "; if so, pass `--guess`");
        let accepted = upgrade.renames.iter().filter(|rename| rename.is_accepted);
        let detected = accepted.clone().map(|rename| format!("`{}` to `{}`", rename.from, rename.to)).collect();
        operations.extend(accepted.filter_map(|rename| rename.operation()).chain(upgrade.operations.iter().cloned()));
        if self.unrecorded.get(folder).is_none_or(|(earliest, _)| from.lowest < *earliest) {
            self.unrecorded.insert(folder.to_owned(), (from.lowest, upgrade));
        }
        let signature = Signature {
            variables: new.variables.iter().map(|variable| (variable.name.clone(), variable.required)).collect(),
            outputs: new.outputs.iter().map(|output| output.name.clone()).collect(),
        };
        let destination = Destination { tag: target, commit: commit.hash().to_owned(), signature };
        Ok(Ok(Route { operations, detected, destination: Some(destination) }))
    }

    /// A migration file with what the routes have found and no file records. `address` is the module's.
    pub fn unrecorded(&self, address: &str) -> Option<String> {
        let repository = address.split('?').next().unwrap_or(address);
        let after_scheme = repository.find("://").map_or(0, |scheme| scheme + "://".len());
        let end = repository[after_scheme..].find("//").map_or(repository.len(), |folder| after_scheme + folder);
        let mut draft = Draft::for_release(&self.to, Some(&repository[..end]));
        for (folder, (_, upgrade)) in &self.unrecorded {
            upgrade.write(&mut draft, if folder.is_empty() { "." } else { folder });
        }
        self.unrecorded.values().any(|(_, upgrade)| !upgrade.is_empty()).then(|| draft.finish())
    }
}

/// A rename that names no release lies between two interfaces if they show it.
fn those_between(operations: Vec<Operation>, old: &Interface, new: &Interface) -> Vec<Operation> {
    let mut between: Vec<Operation> = Vec::new();
    for operation in operations {
        let (name, is_output) = (operation.path.head(), matches!(operation.action, Action::Attribute { .. }));
        let kind = if is_output { SymbolKind::Output } else { SymbolKind::Variable };
        let is_reached =
            old.entries(kind).iter().any(|entry| super::changes::migrated(&between, kind, &entry.name) == name);
        // An output may be kept under its old name too.
        if is_reached && (is_output || new.find(kind, name).is_none()) {
            between.push(operation);
        }
    }
    between
}

impl<'a> Repository<'a> {
    fn open(dir: &'a Path) -> Result<Self, GitError> {
        let git = Git::at(dir);
        let mut tags: Vec<_> = git.tags()?.into_iter().filter_map(|name| Some((Tag::parse(&name)?, name))).collect();
        tags.sort_by_key(|(tag, name)| (tag.version.clone(), name.len()));
        Ok(Self { git, tags, interfaces: BTreeMap::new() })
    }

    fn commit_of(&self, tag: &str) -> Result<Commit, GitError> {
        self.git.commit(&format!("refs/tags/{tag}"))
    }

    /// The last tag of a wanted version among those that are named as `own` is, and spelled as it is if there is a choice.
    fn tag(&self, own: Option<&Tag>, is_wanted: impl Fn(&Version) -> bool) -> Option<String> {
        let series = own.map_or(("", ""), Tag::series);
        let fitting = self.tags.iter().filter(|(tag, _)| tag.series() == series && is_wanted(&tag.version));
        let is_alike = |tag: &Tag, name: &str| own.is_some_and(|own| own.spelling_of(&tag.version) == name);
        fitting.max_by_key(|(tag, name)| (&tag.version, is_alike(tag, name))).map(|(_, name)| name.clone())
    }

    /// The commit of a pin, and the last release that it has in it.
    fn release_at(&self, pin: &Pin) -> Result<Option<(Tag, Commit)>, GitError> {
        let commit = match self.git.commit(&pin.text) {
            Err(GitError::Revision(..)) => return Ok(None),
            commit => commit?,
        };
        let earlier = self.git.tags_merged_into(&commit)?;
        let series = pin.tag().map_or(("", ""), Tag::series);
        let last = self.tags.iter().rfind(|(tag, name)| tag.series() == series && earlier.contains(name));
        Ok(last.map(|(tag, _)| (tag.clone(), commit)))
    }

    fn interface(&mut self, commit: &Commit, folder: &str) -> Result<Rc<Interface>, InterfaceError> {
        let key = (commit.hash().to_owned(), folder.to_owned());
        if let Some(known) = self.interfaces.get(&key) {
            return Ok(known.clone());
        }
        let interface = Rc::new(Interface::at(&self.git, commit, Path::new(folder))?);
        Ok(self.interfaces.entry(key).or_insert(interface).clone())
    }

    /// The migration files that a release carries about itself.
    fn migrations(&self, commit: &Commit) -> Result<Vec<MigrationFile>, InterfaceError> {
        let paths = self.git.paths_ending(commit, ".migration.hcl")?;
        let mut folders: Vec<PathBuf> = paths.iter().filter_map(|path| Some(path.parent()?.to_owned())).collect();
        folders.retain(|folder| folder.ends_with("migrations"));
        folders.dedup();
        let mut migrations = Vec::new();
        for folder in &folders {
            for (path, text) in self.git.files(commit, folder, |name| name.ends_with(".migration.hcl"))? {
                let unreadable = |error| InterfaceError::Unreadable(path.clone(), Fault::Syntax(error));
                let tree = syntax::parse(FileId(0), text.into(), Grammar::Hcl).map_err(unreadable)?;
                let invalid = |invalid: crate::rules::strict::Invalid| {
                    unreadable(syntax::Problem::Grammar(invalid.to_string()).at(invalid.place.span))
                };
                migrations.push(migration::read(tree.root(), folder.parent().unwrap_or(folder)).map_err(invalid)?);
            }
        }
        Ok(migrations)
    }
}
