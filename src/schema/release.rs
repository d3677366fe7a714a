//! The schema of the last known release of each major version of a provider.

use super::{Record, Subject, Type};

const RELEASES: &str = include_str!("releases.digest");

#[derive(Clone, Debug)]
pub struct Release {
    pub version: semver::Version,
    /// What the keys of its lines start with.
    prefix: String,
}

impl Release {
    /// The oldest first.
    pub fn all_of(provider: &str) -> Vec<Self> {
        let versions = Record::search(RELEASES, "v:", provider).into_iter().flat_map(Record::fields);
        let release =
            |version: &str| Some(Self { version: version.parse().ok()?, prefix: format!("{provider}-{version}") });
        versions.filter_map(|(version, _)| release(version)).collect()
    }

    pub fn record(&self, subject: Subject, name: &str) -> Option<Record<'static>> {
        let line = Record::search(RELEASES, &[&self.prefix, subject.prefix()].concat(), name)?;
        if let Type::Record(record) = line.field("_")?.ty() { Some(record) } else { None }
    }

    #[cfg(test)]
    pub fn names(&self, subject: Subject) -> Vec<&'static str> {
        let prefix = [&self.prefix, subject.prefix()].concat();
        RELEASES.lines().filter_map(|line| line.strip_prefix(&prefix)?.split(' ').next()).collect()
    }
}
