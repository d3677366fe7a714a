//! The address of a published module, in any of its spellings.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

pub fn is_local(source: &str) -> bool {
    let after_dots = source.strip_prefix("..").or(source.strip_prefix('.'));
    after_dots.is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '\\']))
        || std::path::Path::new(source).has_root()
}

/// Whether `text` has a `source` that is anything but a constant which starts as an address does.
pub(super) fn may_be_local_in(text: &str) -> bool {
    static SOURCE: LazyLock<Finder> = LazyLock::new(|| Finder::new("source"));
    SOURCE.find_iter(text.as_bytes()).filter(|&start| !text[..start].ends_with("re")).any(|start| {
        let (before, after) = (&text[..start], text[start + "source".len()..].trim_start_matches(['"', ' ', '\t']));
        let is_key = !before.ends_with(|last: char| last.is_alphanumeric() || matches!(last, '_' | '-' | '.'));
        let is_address = |value: &str| {
            let address = value.trim_start().strip_prefix('"').and_then(|rest| rest.split('"').next());
            address.is_some_and(|address| {
                address.starts_with(char::is_alphanumeric)
                    && !address.starts_with("file:")
                    && address.get(1..2) != Some(":")
            })
        };
        is_key && (after.starts_with("/*") || after.strip_prefix(['=', ':']).is_some_and(|value| !is_address(value)))
    })
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// `host/owner/name` of a repository, in lower case. A public registry module is named by the
    /// GitHub repository that the registry requires it to live in.
    pub repository: String,
    pub subfolder: String,
    pub is_registry: bool,
    /// It has the form of a provider's address in a public registry: `hashicorp/aws`.
    pub is_provider: bool,
    /// Where the value of `?ref=` or `?version=` is in the address.
    pub pin: Option<Range<usize>>,
}

impl Source {
    pub fn parse(source: &str) -> Option<Self> {
        if is_local(source) {
            return None;
        }
        let (address, query) = source.split_once('?').unwrap_or((source, ""));
        let pin = query
            .split('&')
            .scan(address.len() + 1, |start, pair| Some((std::mem::replace(start, *start + pair.len() + 1), pair)));
        let pin = pin.into_iter().find_map(|(start, pair)| match pair.split_once('=')? {
            (key @ ("ref" | "version"), value) => {
                Some(start + key.len() + 1..start + key.len() + 1 + value.split("//").next()?.len())
            }
            _ => None,
        });
        let forced = address.strip_prefix("git::");
        let (scheme, rest) = forced.unwrap_or(address).split_once("://").unwrap_or(("", forced.unwrap_or(address)));
        let (location, subfolder) =
            rest.split_once("//").or(query.split_once("//").map(|(_, folder)| (rest, folder))).unwrap_or((rest, ""));
        let without_user =
            location.split_once('@').map_or(location, |(_, host)| host).replacen(':', "/", 1).to_lowercase();
        let mut parts: Vec<&str> = without_user.split('/').filter(|part| !part.is_empty()).collect();
        let mut subfolder = subfolder.trim_start_matches("./").trim_matches(['/', '.']).to_owned();
        if matches!(parts.first(), Some(&("registry.terraform.io" | "registry.opentofu.org"))) {
            parts.remove(0);
        }
        let is_plain = scheme == "tfr"
            || scheme.is_empty() && forced.is_none() && !location.contains(['@', ':']) && !location.starts_with('/');
        let (repository, is_registry) = match parts[..] {
            [owner, name, provider] if is_plain && !owner.contains('.') => {
                (format!("github.com/{owner}/terraform-{provider}-{name}"), true)
            }
            // GitHub's short form may name a folder with one slash.
            ["github.com", owner, name, ref folder @ ..] if is_plain && !folder.is_empty() => {
                subfolder = folder.join("/");
                (format!("github.com/{owner}/{name}"), false)
            }
            [host, _, _, _] if is_plain && host != "bitbucket.org" => (parts.join("/"), true),
            [] => return None,
            _ => (parts.join("/"), false),
        };
        let is_provider = is_plain && matches!(parts[..], [owner, _] if !owner.contains('.'));
        let repository = repository.trim_end_matches(".git").to_owned();
        Some(Self { repository, subfolder, is_registry, is_provider, pin })
    }

    /// Whether `other` is this module or, if this is a whole repository, one of its modules.
    pub fn takes_in(&self, other: &Self) -> bool {
        other.repository == self.repository && (self.subfolder.is_empty() || other.subfolder == self.subfolder)
    }

    /// The part of its name that every spelling has: `eks` for `terraform-aws-eks`.
    pub fn short_name(&self) -> &str {
        let name = self.name();
        name.strip_prefix("terraform-").and_then(|rest| rest.split_once('-')).map_or(name, |(_, name)| name)
    }

    pub fn name(&self) -> &str {
        self.repository.rsplit('/').next().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_module_agree() {
        for (spelling, pin) in [
            ("acme/queue/aws//modules/dlq", None),
            ("registry.terraform.io/acme/queue/aws//modules/dlq", None),
            ("tfr:///acme/queue/aws//modules/dlq?version=1.2.0", Some("1.2.0")),
            ("github.com/Acme/terraform-aws-queue//modules/dlq?ref=v1", Some("v1")),
            ("github.com/acme/terraform-aws-queue?ref=v1//modules/dlq", Some("v1")),
            ("git@github.com:acme/terraform-aws-queue.git//modules/dlq?depth=1&ref=v2", Some("v2")),
            ("git::ssh://git@github.com/acme/terraform-aws-queue.git//modules/dlq/", None),
            ("git::https://github.com/acme/terraform-aws-queue//modules/dlq?ref=main&depth=1", Some("main")),
        ] {
            let source = Source::parse(spelling).unwrap();
            assert_eq!(
                (&*source.repository, &*source.subfolder),
                ("github.com/acme/terraform-aws-queue", "modules/dlq"),
                "{spelling}"
            );
            assert_eq!(source.pin.map(|range| &spelling[range]), pin);
        }
    }
}
