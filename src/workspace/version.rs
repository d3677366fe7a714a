//! Versions and Terraform's version constraints.

use std::sync::LazyLock;

use regex::Regex;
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
            let next = successor(&version);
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

    pub fn exactly(version: Version) -> Self {
        Self { limit: Some(successor(&version)), lowest: version }
    }

    pub fn is_exact(&self) -> bool {
        self.is_below(&successor(&self.lowest))
    }

    pub fn is_below(&self, version: &Version) -> bool {
        self.limit.as_ref().is_some_and(|limit| limit <= version)
    }
}

/// The first release after `version`.
fn successor(version: &Version) -> Version {
    Version::new(version.major, version.minor, version.patch.saturating_add(version.pre.is_empty().into()))
}

/// A version constraint as Terraform reads it: clauses that must all hold.
#[derive(Clone, Debug)]
pub struct Constraint {
    text: String,
    pub range: Range,
}

impl Constraint {
    pub fn parse(text: &str) -> Option<Self> {
        let range = Range::parse(text).filter(|_| !text.contains(char::is_control))?;
        Some(Self { range, text: text.to_owned() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn admits(&self, version: &Version) -> bool {
        let excludes = |clause| {
            let (operator, number) = split_operator(clause);
            operator.trim() == "!=" && parse(number).as_ref() == Some(version)
        };
        self.range.lowest <= *version && !self.range.is_below(version) && !self.text.split(',').any(excludes)
    }

    /// Whether it admits all of `versions`, or none. `None` if it admits only some.
    pub fn covers(&self, versions: &Range) -> Option<bool> {
        if versions.is_below(&self.range.lowest) || self.range.is_below(&versions.lowest) {
            return Some(false);
        }
        if versions.is_exact() {
            return Some(self.admits(&versions.lowest));
        }
        let ends_inside = self.range.limit.as_ref().is_none_or(|limit| versions.is_below(limit));
        (self.range.lowest <= versions.lowest && ends_inside).then_some(true)
    }

    /// A constraint in the same style that starts at `to`: `~> 5.39.0` becomes `~> 6.6.0`. It always admits `to`.
    pub fn moved_to(&self, to: &Version) -> String {
        // Terraform takes a pre-release only by its exact name.
        if !to.pre.is_empty() && self.text.contains(['<', '>']) {
            return to.to_string();
        }
        let mut clauses = Vec::new();
        for clause in self.text.split(',') {
            let (operator, number) = split_operator(clause);
            let (parts, old) = (number.matches('.').count() + 1, parse(number).unwrap_or_else(|| to.clone()));
            let (operator, version) = match operator.trim() {
                "!=" if old <= *to => continue,
                "!=" => (operator.to_owned(), shortened(&old, parts)),
                "<" | "<=" if old > *to => (operator.to_owned(), shortened(&old, parts)),
                "<" => (operator.to_owned(), shortened(&to_next_breaking(to, &self.range.lowest, &old), parts)),
                ">" => (operator.replace('>', ">="), shortened(to, parts)),
                // The last part is the one that may rise, so the number of parts is the meaning.
                "~>" if parts == 1 => (operator.to_owned(), to.major.to_string()),
                "~>" if parts == 2 => (operator.to_owned(), format!("{}.{}", to.major, to.minor)),
                _ => (operator.to_owned(), shortened(to, parts)),
            };
            clauses.push(format!("{operator}{}{version}", if number.starts_with('v') { "v" } else { "" }));
        }
        let text = clauses.join(",");
        if text.is_empty() { format!(">= {to}") } else { text.trim_start().to_owned() }
    }
}

/// The upper bound for a range that starts at `to`: the next minor if the old range spanned one, else the next major.
fn to_next_breaking(to: &Version, old_lowest: &Version, old_limit: &Version) -> Version {
    if old_lowest.major == old_limit.major && old_limit.minor == old_lowest.minor.saturating_add(1) {
        Version::new(to.major, to.minor.saturating_add(1), 0)
    } else {
        Version::new(to.major.saturating_add(1), 0, 0)
    }
}

/// `version` with as few as `parts` parts, as far as those left out are zero.
fn shortened(version: &Version, parts: usize) -> String {
    match version {
        _ if !version.pre.is_empty() || !version.build.is_empty() => version.to_string(),
        Version { major, minor: 0, patch: 0, .. } if parts == 1 => major.to_string(),
        Version { major, minor, patch: 0, .. } if parts <= 2 => format!("{major}.{minor}"),
        _ => version.to_string(),
    }
}

/// What `--to` names: a version, or a whole constraint and the first version that it admits.
#[derive(Clone, Debug)]
pub struct Requested {
    pub version: Version,
    pub constraint: Option<Constraint>,
}

impl Requested {
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(version) = parse(text) {
            return Some(Self { version, constraint: None });
        }
        let constraint = Constraint::parse(text.trim())?;
        let version = constraint.range.lowest.clone();
        let has_start = version != Version::new(0, 0, 0);
        (has_start && constraint.admits(&version)).then_some(Self { version, constraint: Some(constraint) })
    }

    /// The constraint to write in place of `current`.
    pub fn in_place_of(&self, current: &Constraint) -> String {
        self.constraint.as_ref().map_or_else(|| current.moved_to(&self.version), |given| given.text.clone())
    }
}

/// Whether a git ref is the hash of a commit, whole or shortened.
pub fn is_commit(text: &str) -> bool {
    (7..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A git tag that holds a version: `v1.2`, `queue/v1.2.0` or `1.2.0-queue`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    prefix: String,
    pub version: Version,
    parts: usize,
    suffix: String,
}

impl Tag {
    pub fn parse(text: &str) -> Option<Self> {
        static SHAPE: LazyLock<Option<Regex>> = LazyLock::new(|| {
            let pre_release = r"(?:-(?:rc|alpha|beta|pre|dev|[0-9])[0-9.-]*)?";
            Regex::new(&format!(r"^(.*?(?:^|[-_/@])v?)([0-9]+(?:\.[0-9]+){{1,2}}{pre_release})([-_/+].*)?$")).ok()
        });
        // A lone number counts only if it is the whole tag, and too short for a commit.
        let digits = text.trim_start_matches('v');
        let (prefix, number, suffix) = match SHAPE.as_ref()?.captures(text) {
            Some(parts) => (parts.get(1)?.as_str(), parts.get(2)?.as_str(), parts.get(3).map_or("", |it| it.as_str())),
            None if digits.len() < 5 => (&text[..text.len() - digits.len()], digits, ""),
            None => return None,
        };
        let parts = number.split('-').next()?.split('.').count();
        Some(Self { prefix: prefix.to_owned(), version: parse(number)?, parts, suffix: suffix.to_owned() })
    }

    /// The tag that the same author would give to `version`.
    pub fn spelling_of(&self, version: &Version) -> String {
        format!("{}{}{}", self.prefix, shortened(version, self.parts), self.suffix)
    }

    /// The words around the number, which tell the modules of one repository apart.
    pub fn series(&self) -> (&str, &str) {
        let name = self.prefix.trim_start_matches("refs/").trim_start_matches("tags/");
        (name.strip_suffix('v').unwrap_or(name), &self.suffix)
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

    #[test]
    fn constraints_keep_their_style_and_admit_the_target() {
        let to = Version::new(2, 3, 1);
        for (current, expected) in [
            ("1.4.0", "2.3.1"),
            ("v1.4.0", "v2.3.1"),
            ("~> 1", "~> 2"),
            ("~> 1.4", "~> 2.3"),
            ("~>1.4.0", "~>2.3.1"),
            (">= 1.4, < 2.0", ">= 2.3.1, < 3.0"),
            (">= 1.4.0, < 1.5.0", ">= 2.3.1, < 2.4.0"),
            ("> 1.4.0, < 2", ">= 2.3.1, < 3"),
            (">= 1.0, <= 1.9", ">= 2.3.1, <= 2.3.1"),
            (">= 1.0, < 4.0", ">= 2.3.1, < 4.0"),
            ("!= 2.3.1, >= 1.0, != 2.4.0", ">= 2.3.1, != 2.4.0"),
        ] {
            let moved = Constraint::parse(current).unwrap().moved_to(&to);
            assert_eq!(moved, expected);
            assert!(Constraint::parse(&moved).unwrap().admits(&to), "{moved}");
        }
    }

    #[test]
    fn tags_keep_their_words() {
        for (tag, expected) in [
            ("1.2.0", Some("2.1.0")),
            ("v1.2", Some("v2.1")),
            ("v1", Some("v2.1")),
            ("v1.2.0-rc.1", Some("v2.1.0")),
            ("tags/1.2.0", Some("tags/2.1.0")),
            ("s3-v1.2.0", Some("s3-v2.1.0")),
            ("v1.2.0-queue", Some("v2.1.0-queue")),
            ("v1.2.0-preview", Some("v2.1.0-preview")),
            ("main", None),
            ("1234567", None),
        ] {
            assert_eq!(Tag::parse(tag).map(|tag| tag.spelling_of(&Version::new(2, 1, 0))).as_deref(), expected);
        }
    }
}
