//! Where a `source`, a `config_path` or a state's address leads.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::Index;
use crate::analysis::resolve::pattern::{self, HOLE, Patterns};
use crate::workspace::{ModuleId, is_local, with_slashes};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edge {
    /// To no module of this tree.
    Outside,
    Known(ModuleId),
    /// To one of these, or to none. They are sorted.
    Perhaps(Arc<[ModuleId]>),
    Anywhere,
}

impl Edge {
    pub fn known(&self) -> Option<ModuleId> {
        if let Self::Known(module) = self { Some(*module) } else { None }
    }

    pub fn is_in_doubt(&self) -> bool {
        matches!(self, Self::Perhaps(_) | Self::Anywhere)
    }

    pub fn may_reach(&self, module: ModuleId) -> bool {
        *self == Self::Anywhere || self.modules().binary_search(&module).is_ok()
    }

    pub fn modules(&self) -> &[ModuleId] {
        match self {
            Self::Known(module) => std::slice::from_ref(module),
            Self::Perhaps(modules) => modules,
            Self::Outside | Self::Anywhere => &[],
        }
    }

    pub fn perhaps(modules: impl IntoIterator<Item = ModuleId>) -> Self {
        modules.into_iter().map(Self::Known).collect::<Self>().doubted()
    }

    pub fn doubted(self) -> Self {
        self.known().map_or(self, |module| Self::Perhaps([module].into()))
    }
}

/// The edge of something that has these alternatives. One that leads outside the tree leaves no
/// doubt about the others: no change to the tree concerns it.
impl FromIterator<Edge> for Edge {
    fn from_iter<I: IntoIterator<Item = Edge>>(alternatives: I) -> Self {
        let (mut modules, mut is_in_doubt) = (Vec::new(), false);
        for edge in alternatives {
            if edge == Self::Anywhere {
                return edge;
            }
            is_in_doubt |= edge.is_in_doubt();
            modules.extend_from_slice(edge.modules());
        }
        modules.sort_unstable();
        modules.dedup();
        match modules[..] {
            [] => Self::Outside,
            [only] if !is_in_doubt => Self::Known(only),
            _ => Self::Perhaps(modules.into()),
        }
    }
}

impl Index<'_> {
    /// Where a module's source leads from `dir`. Terragrunt and 0.11 also take a folder with no `./`.
    pub fn source_edge(&self, dir: &Path, source: &str, takes_bare_folders: bool) -> Edge {
        let source = source.trim_start_matches("file::").trim_start_matches("file://");
        let (path, query) = source.split_once('?').unwrap_or((source, ""));
        let is_path = is_local(path) || path.starts_with(HOLE) && query.is_empty() || path.starts_with(".\0");
        let is_bare_folder = takes_bare_folders && !path.contains([':', '@']) && !path.starts_with(HOLE);
        if !is_path && !is_bare_folder {
            return Edge::Outside;
        }
        let path = pattern::path_from(dir, path);
        let folder = Path::new(&path);
        let path = match self.workspace.module_at(folder) {
            _ if path.contains(HOLE) => path,
            Some(module) => return Edge::Known(module),
            // A script may copy or link a module there before Terraform runs.
            None if is_path && folder.starts_with(self.workspace.root()) && !folder.exists() => {
                if let Some(module) = self.module_mirrored_at(folder) {
                    return Edge::Known(module);
                }
                format!("{HOLE}/{}", folder.file_name().unwrap_or_default().display())
            }
            None => return Edge::Outside,
        };
        if path.trim_matches(['\0', '/']).is_empty() {
            return Edge::Anywhere;
        }
        let folders = self.module_paths.get_or_init(|| {
            Patterns::new(
                self.workspace.modules().iter().map(|module| (with_slashes(&module.dir), module.id)).collect(),
            )
        });
        Edge::perhaps(folders.overlapping(&path).map(|(_, &module)| module))
    }

    /// The module whose whole path a missing folder ends in, as `./checkout/modules/net` does in `modules/net`.
    fn module_mirrored_at(&self, missing: &Path) -> Option<ModuleId> {
        let root = self.workspace.root();
        let parts: Vec<_> = missing.strip_prefix(root).ok()?.iter().collect();
        let mut endings =
            (1..parts.len().saturating_sub(1)).map(|start| root.join(PathBuf::from_iter(&parts[start..])));
        endings.find_map(|dir| self.workspace.module_at(&dir))
    }
}
