//! What the arguments and attributes of providers are: their names, types and nesting.
//!
//! The digests are sorted text that is searched in place, so they cost nothing until asked.

mod digest;
mod import;
mod release;

pub use digest::{Field, Record, Subject, Type};
pub use import::{ImportError, digest_of, digest_of_releases};
pub use release::Release;

const AS_OF_2019: &str = include_str!("2019.digest");
const CURRENT: &str = include_str!("current.digest");

/// Which releases of the providers to believe first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Era {
    /// The last ones that 0.11 could run.
    Old,
    Current,
}

#[derive(Clone, Debug, Default)]
pub struct Schemas {
    /// The digest of the user's own schema files, which wins over the built-in ones.
    supplied: String,
}

impl Schemas {
    pub fn with(supplied: String) -> Self {
        Self { supplied }
    }

    pub fn is_supplied(&self, field: Field) -> bool {
        field.is_in(&self.supplied)
    }

    /// What the user's own schema files say of `name`.
    pub fn supplied(&self, subject: Subject, name: &str) -> Option<Record<'_>> {
        Record::find(&self.supplied, subject, name)
    }

    /// Each description of `name` that is known, the most believable first.
    pub fn records(&self, subject: Subject, name: &str, era: Era) -> impl Iterator<Item = Record<'_>> {
        let supplied = Record::find(&self.supplied, subject, name);
        let built_in = match (supplied, era) {
            (Some(_), _) => ["", ""],
            (None, Era::Old) => [AS_OF_2019, CURRENT],
            (None, Era::Current) => [CURRENT, AS_OF_2019],
        };
        supplied.into_iter().chain(built_in.into_iter().filter_map(move |digest| Record::find(digest, subject, name)))
    }
}

/// The registry namespace of a provider that 0.11 knew by its bare name.
pub fn namespace_of(provider: &str) -> Option<&'static str> {
    include_str!("sources.txt").lines().find_map(|source| source.strip_suffix(provider)?.strip_suffix('/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eras_describe_the_same_resource_differently() {
        let schemas = Schemas::default();
        let field =
            |era, name| schemas.records(Subject::Resource, "aws_autoscaling_group", era).next().unwrap().field(name);
        assert!(matches!(field(Era::Old, "tags").unwrap().ty(), Type::List(_)));
        assert!(field(Era::Current, "tags").is_none());
        assert!(field(Era::Current, "tag").unwrap().is_block());
    }

    #[test]
    fn every_line_of_the_digests_can_be_found() {
        for digest in [AS_OF_2019, CURRENT] {
            for line in digest.lines().filter_map(|line| line.strip_prefix("r:")) {
                let name = line.split(' ').next().unwrap();
                assert!(Record::find(digest, Subject::Resource, name).is_some(), "{name}");
            }
        }
    }
}
