//! How the calls of a tree spell the way to a folder of modules, which is not always the shortest way.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::code::folder_part;
use super::{Shift, Spelling};
use crate::analysis::Index;
use crate::workspace::{ModuleId, is_local, normalize, relative_to};

/// A folder, and the shortest way to it from a caller.
type Route = (PathBuf, String);

/// By caller, or `None` for the whole tree: how often each way is written.
pub struct Habits(FxHashMap<(Option<ModuleId>, Route), BTreeMap<String, usize>>);

impl Habits {
    /// Of the calls that keep their way, because the move takes both ends or neither.
    pub fn find(index: &Index, shift: &Shift) -> Self {
        let mut habits: FxHashMap<_, BTreeMap<_, _>> = FxHashMap::default();
        for caller in index.workspace.modules() {
            let (is_moved, dir) = (shift.moves(&caller.dir), shift.apply(&caller.dir));
            let calls = index.calls.made_by(caller.id).iter();
            let kept = calls.filter(|call| shift.moves(&index.workspace.module(call.callee).dir) == is_moved);
            for source in kept.filter_map(|call| call.block.string_of("source")).filter(|source| is_local(source)) {
                let source =
                    if is_moved { shift.respell(&caller.dir, &source, Spelling::Dotted).into() } else { source };
                for whose in std::iter::once(Some(caller.id)).chain((!is_moved).then_some(None)) {
                    let ways = habits.entry((whose, route(&dir, &source))).or_default();
                    *ways.entry(way(&source).to_owned()).or_default() += 1;
                }
            }
        }
        Self(habits)
    }

    /// `source`, as it is usual to write it in `dir`, which is where `caller` will be.
    pub fn respell(&self, caller: ModuleId, dir: &Path, source: &str) -> Option<String> {
        let route = route(dir, source);
        let ways = self.0.get(&(Some(caller), route.clone())).or(self.0.get(&(None, route)))?;
        let (usual, _) = ways.iter().max_by_key(|&(_, count)| count)?;
        Some(format!("{usual}{}", &source[way(source).len()..]))
    }
}

/// The highest folder that `source` passes through from `dir`.
pub fn summit(dir: &Path, source: &str) -> PathBuf {
    normalize(&dir.join(source.split('/').take_while(|step| matches!(*step, "." | "..")).collect::<PathBuf>()))
}

/// A source without the name of its module.
fn way(source: &str) -> &str {
    folder_part(source.trim_end_matches('/'))
}

fn route(dir: &Path, source: &str) -> Route {
    let folder = normalize(&dir.join(way(source)));
    let shortest = relative_to(dir, &folder);
    (folder, shortest)
}
