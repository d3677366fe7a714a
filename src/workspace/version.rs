//! Versions and Terraform's version constraints.

pub use semver::Version;

/// Reads `1.2`, `v1.2.3` or `1.2.3-rc1`.
pub fn parse(text: &str) -> Option<Version> {
    let text = text.trim().trim_start_matches('v');
    let (numbers, suffix) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let padding = ".0".repeat(2usize.saturating_sub(numbers.matches('.').count()));
    Version::parse(&format!("{numbers}{padding}{suffix}")).ok()
}

/// The Terraform release that a `.terraform-version` or `.tool-versions` file names.
pub fn pinned(text: &str) -> Option<Version> {
    text.trim_start_matches(crate::syntax::literal::BOM).lines().find_map(|line| {
        let mut words = line.split_whitespace().skip_while(|word| matches!(*word, "terraform" | "opentofu"));
        parse(words.next()?.trim_start_matches("latest:").trim_start_matches('^').trim_end_matches('.'))
    })
}

/// The versions from `lowest` up to but not including `limit`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Range {
    pub lowest: Version,
    pub limit: Option<Version>,
}

impl Range {
    pub fn parse(constraint: &str) -> Option<Self> {
        let mut range = Self { lowest: Version::new(0, 0, 0), limit: None };
        for clause in constraint.split(',') {
            let (operator, number) = split_operator(clause);
            let version = parse(number)?;
            let next = Version::new(version.major, version.minor, version.patch.saturating_add(1));
            let (lowest, limit) = match (operator.trim(), number.matches('.').count()) {
                ("" | "=", _) => (Some(version), Some(next)),
                (">=", _) | ("~>", 0) => (Some(version), None),
                (">", _) => (Some(next), None),
                ("<=", _) => (None, Some(next)),
                ("<", _) => (None, Some(version)),
                ("~>", 1) => (Some(version), Some(Version::new(next.major.saturating_add(1), 0, 0))),
                ("~>", _) => (Some(version), Some(Version::new(next.major, next.minor.saturating_add(1), 0))),
                ("!=", _) => (None, None),
                _ => return None,
            };
            range.lowest = lowest.into_iter().fold(range.lowest, Ord::max);
            range.limit = limit.into_iter().chain(range.limit).min();
        }
        Some(range)
    }

    pub fn is_below(&self, version: &Version) -> bool {
        self.limit.as_ref().is_some_and(|limit| limit <= version)
    }
}

/// Splits a clause such as `~> 1.2` before its number.
pub fn split_operator(clause: &str) -> (&str, &str) {
    clause.split_at(clause.find(|c: char| c.is_ascii_alphanumeric()).unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constraints_become_ranges() {
        for (constraint, lowest, limit) in [
            ("= 0.11.14", "0.11.14", Some("0.11.15")),
            ("~> 0.11", "0.11", Some("1")),
            ("~> 0.11.7", "0.11.7", Some("0.12")),
            (">= 0.10, < 0.12, != 0.11.1", "0.10", Some("0.12")),
            ("> 1.2", "1.2.1", None),
        ] {
            assert_eq!(
                Range::parse(constraint),
                Some(Range { lowest: parse(lowest).unwrap(), limit: limit.and_then(parse) })
            );
        }
    }
}
