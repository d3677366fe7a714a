use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::syntax::FileId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ModuleId(pub(super) u32);

impl ModuleId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A folder of configuration, with the var files, tests and backend settings that go with it.
#[derive(Clone)]
pub struct Module {
    pub id: ModuleId,
    pub dir: PathBuf,
    pub members: Vec<Member>,
    /// The nearest `.terraform-version` or `.tool-versions` that names a Terraform release.
    pub version_pin: Option<FileId>,
    pub(super) is_selected: bool,
    /// Terragrunt copies its files into other modules, and Terraform never runs it by itself.
    pub is_fragment: bool,
    pub has_submodules: bool,
    pub(super) overrides: Vec<FileId>,
    /// See [`Module::remember`].
    pub(super) memo: OnceLock<Arc<dyn Any + Send + Sync>>,
}

impl Module {
    pub(super) fn new(id: ModuleId, dir: PathBuf) -> Self {
        let (members, version_pin, is_selected, is_fragment, has_submodules, overrides) = Default::default();
        Self {
            id,
            dir,
            members,
            version_pin,
            is_selected,
            is_fragment,
            has_submodules,
            overrides,
            memo: OnceLock::new(),
        }
    }

    /// What a higher layer works out from this module's files alone, kept until one of them changes
    /// or the tree gets a new module.
    /// There is room for one type.
    pub fn remember<T: Any + Send + Sync>(&self, work_out: impl FnOnce() -> T) -> &T {
        self.memo.get_or_init(|| Arc::new(work_out())).downcast_ref().expect("every caller passes the same type")
    }
}

/// A file as one module sees it. A symbolic link gives it another path there.
#[derive(Clone)]
pub struct Member {
    pub file: FileId,
    /// `override.tf` or `*_override.tf`: its blocks are merged over the others.
    pub is_override: bool,
    /// A var file that Terraform loads without being asked to.
    pub is_automatic: bool,
}

impl Member {
    pub(super) fn new(file: FileId, path: &Path, dir: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.strip_suffix(".json").unwrap_or(&name);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        Self {
            file,
            is_override: stem == "override" || stem.ends_with("_override"),
            is_automatic: is_automatic(path) && path.parent() == Some(dir),
        }
    }
}

/// Whether a var file has a name by which Terraform loads it without being asked to.
pub fn is_automatic(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_suffix(".json").unwrap_or(&name);
    name == "terraform.tfvars" || name.ends_with(".auto.tfvars")
}
