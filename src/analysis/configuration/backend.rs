//! Where a state is kept, for each backend.

use std::path::Path;

use crate::analysis::resolve::pattern::{self, HOLE, overlap};

/// The alternatives of one setting of a backend, each a pattern. `None` if it is not given.
pub type Settings<'s> = &'s dyn Fn(&str) -> Option<Vec<String>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub store: Store,
    /// The keys that the default workspace's state may have.
    pub keys: Vec<String>,
    /// The same for another workspace, on a backend where they differ.
    pub keys_in_workspace: Vec<String>,
}

/// The backend, the account or bucket or organization, and the container.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Store([Vec<String>; 3]);

impl Store {
    pub fn may_be(&self, other: &Self) -> bool {
        let may_be_equal = |(a, b): (&Vec<String>, &Vec<String>)| a.iter().any(|a| b.iter().any(|b| overlap(a, b)));
        self.0.iter().zip(&other.0).all(may_be_equal)
    }
}

impl Address {
    /// Local paths start at `dir`. `workspace` is the pattern of a workspace's name.
    pub fn new(backend: &str, dir: &Path, workspace: &str, setting: Settings) -> Self {
        let or = |name: &str, default: &str| setting(name).unwrap_or_else(|| vec![default.to_owned()]);
        let any = |names: &[&str]| names.iter().find_map(|name| setting(name)).unwrap_or_else(|| vec![HOLE.to_owned()]);
        let each = |texts: &[String], change: &dyn Fn(&str) -> String| texts.iter().map(|text| change(text)).collect();
        let backend = if matches!(backend, "cloud" | "atlas") { "remote" } else { backend };
        let keys: Vec<String> = match backend {
            "local" => each(&or("path", "terraform.tfstate"), &|path| pattern::path_from(dir, path)),
            "remote" => setting("name")
                .or_else(|| Some(each(&setting("prefix")?, &|prefix| format!("{prefix}{HOLE}"))))
                .unwrap_or_else(|| any(&["workspace"])),
            "gcs" => each(&any(&["prefix", "path"]), &|prefix| prefix.trim_matches('/').to_owned()),
            _ => any(&["key", "path", "address", "schema_name", "secret_suffix"]),
        };
        let keys_in_workspace = match backend {
            "s3" => {
                let under = |prefix: &String| -> Vec<String> {
                    each(&keys, &|key| format!("{prefix}/{workspace}/{key}").trim_start_matches('/').to_owned())
                };
                or("workspace_key_prefix", "env:").iter().flat_map(under).collect()
            }
            "azurerm" => each(&keys, &|key| format!("{key}env:{workspace}")),
            "consul" => each(&keys, &|key| format!("{key}-env:{workspace}")),
            "local" => each(&or("workspace_dir", "terraform.tfstate.d"), &|folder| {
                pattern::path_from(dir, &format!("{folder}/{workspace}/terraform.tfstate"))
            }),
            _ => Vec::new(),
        };
        let account = any(&["bucket", "storage_account_name", "organization"]);
        Self { store: Store([vec![backend.to_owned()], account, any(&["container_name"])]), keys, keys_in_workspace }
    }
}

/// Whether a key says more than any state's might, as `<hole>/terraform.tfstate` does not.
pub fn is_telling(key: &str) -> bool {
    let Some((before_hole, after_hole)) = key.split_once(HOLE) else { return true };
    // The folders before the first hole of a local path are only where the reader is.
    let is_local = Path::new(key).has_root() && !before_hole.ends_with("terraform.tfstate.d/");
    let generic = ["", "terraform", "tfstate", "state", "states", "tf", "env", "default", "d"];
    (if is_local { after_hole } else { key }).split(|c: char| !c.is_alphanumeric()).any(|word| !generic.contains(&word))
}
