//! Which version of a provider a module runs with today.

use super::Destination;
use crate::analysis::Index;
use crate::workspace::version::{self, Range, Version};
use crate::workspace::{ModuleId, Source};

pub const LOCK_FILE: &str = ".terraform.lock.hcl";

/// The versions that each root of a module may have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position(Vec<Range>);

/// Whether a bump passes a release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Passage {
    Certain,
    /// The version is unknown, or the module's roots differ.
    Possible,
    None,
}

impl Position {
    pub fn add(&mut self, range: &Range) {
        if !self.0.contains(range) {
            self.0.push(range.clone());
        }
    }

    pub fn join(&mut self, other: &Self) {
        other.0.iter().for_each(|range| self.add(range));
    }

    /// Whether the module has yet to reach `release`.
    pub fn passage_to(&self, release: &Version) -> Passage {
        if self.0.iter().all(|range| range.lowest >= *release) {
            Passage::None
        } else if self.0.iter().all(|range| range.is_below(release)) {
            Passage::Certain
        } else {
            Passage::Possible
        }
    }

    /// The versions of a root, given those that its constraints allow.
    pub fn of_root(index: &Index, root: ModuleId, destination: &Destination, allowed: &Range) -> Self {
        let own = &index.workspace.module(root).dir;
        let folders = [&**own].into_iter().chain(index.units().running(root).map(|unit| unit.file.dir()));
        let mut position = Self::default();
        for version in folders.filter_map(|folder| locked(index, folder, &destination.source)) {
            // After a bump, and until the next `init`, the lock file is behind the code.
            if allowed.lowest <= version && !allowed.is_below(&version) {
                position.add(&Range::exactly(version));
            }
        }
        let stated = destination.from.clone().filter(|from| from.major >= allowed.lowest.major).map(Range::exactly);
        if position.0.is_empty() {
            position.add(stated.as_ref().filter(|from| !allowed.is_below(&from.lowest)).unwrap_or(allowed));
        }
        position
    }
}

fn locked(index: &Index, folder: &std::path::Path, provider: &Source) -> Option<Version> {
    let root = index.workspace.file_at(&folder.join(LOCK_FILE))?.tree().ok()?.root();
    let is_it = |address: &str| Source::parse(address).is_some_and(|it| it.repository == provider.repository);
    let block = root.entries_named("provider").find(|block| is_it(block.label_name(0)))?;
    version::parse(&block.string_of("version")?)
}

/// The versions that all of `ranges` admit.
pub fn intersection<'r>(ranges: impl IntoIterator<Item = &'r Range>) -> Range {
    let mut all = Range { lowest: Version::new(0, 0, 0), limit: None };
    for range in ranges {
        all.lowest = all.lowest.max(range.lowest.clone());
        all.limit = all.limit.into_iter().chain(range.limit.clone()).min();
    }
    all
}
