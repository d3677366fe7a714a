//! The modules that a MODULE_DIR argument names: one folder, or all that a glob matches.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use rayon::prelude::*;

use super::{ModuleId, Workspace, relative_to};

#[derive(Clone, Debug)]
pub struct Folders {
    /// The folder itself, or the one in which the glob starts.
    pub base: PathBuf,
    glob: Option<GlobMatcher>,
}

impl Folders {
    /// A folder that exists is never taken for a glob, whatever is in its name.
    pub fn parse(path: &Path) -> Result<Self, globset::Error> {
        let is_plain = |dir: &&Path| dir.is_dir() || !dir.to_string_lossy().contains(['*', '?', '[', '{']);
        let base = path.ancestors().find(is_plain).unwrap_or(Path::new(""));
        let glob = match base == path {
            true => None,
            false => {
                let rest: Vec<_> = path.iter().skip(base.iter().count()).map(|part| part.to_string_lossy()).collect();
                // With a last `/` on both sides, `**` matches the folder that it starts in as well.
                Some(
                    GlobBuilder::new(&format!("/{}/.", rest.join("/")))
                        .literal_separator(true)
                        .build()?
                        .compile_matcher(),
                )
            }
        };
        Ok(Self { base: if base.as_os_str().is_empty() { ".".into() } else { base.into() }, glob })
    }

    pub fn one(dir: PathBuf) -> Self {
        Self { base: dir, glob: None }
    }

    pub fn is_glob(&self) -> bool {
        self.glob.is_some()
    }

    /// The glob, as it is written from `dir`. `None` for one folder.
    pub fn glob_from(&self, dir: &Path) -> Option<String> {
        let (base, glob) = (relative_to(dir, &super::real_path(&self.base).ok()?), self.glob.as_ref()?.glob().glob());
        Some(format!("{base}{}", glob.trim_end_matches("/.")).trim_start_matches("./").to_owned())
    }

    pub fn modules(&self, workspace: &Workspace) -> Vec<ModuleId> {
        let Ok(base) = super::real_path(&self.base) else { return Vec::new() };
        let Some(glob) = &self.glob else { return workspace.module_at(&base).into_iter().collect() };
        let matches = |dir: &Path| {
            let inside = dir.strip_prefix(&base).map(|inside| inside.iter().map(|part| format!("/{}", part.display())));
            inside.is_ok_and(|parts| glob.is_match(parts.collect::<String>() + "/."))
        };
        workspace.modules().par_iter().filter(|module| matches(&module.dir)).map(|module| module.id).collect()
    }
}
