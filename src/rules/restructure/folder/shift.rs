//! Where each path is after the move, and how to spell the way there.

use std::path::{Path, PathBuf};

use crate::workspace::{normalize, with_slashes};

/// Both paths are absolute.
pub struct Shift {
    pub from: PathBuf,
    pub to: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Plain,
    /// It must start with `./` or `../`, as a `source` does.
    Dotted,
}

impl Shift {
    pub fn moves(&self, path: &Path) -> bool {
        path.starts_with(&self.from)
    }

    pub fn apply(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.from).map_or_else(|_| path.to_owned(), |inside| normalize(&self.to.join(inside)))
    }

    pub fn exists_afterwards(&self, path: &Path) -> bool {
        match path.strip_prefix(&self.to) {
            Ok(inside) => self.from.join(inside).exists(),
            Err(_) => !self.moves(path) && path.exists(),
        }
    }

    /// Whether the way from one path to the other changes.
    pub fn separates(&self, base: &Path, target: &Path) -> bool {
        pathdiff::diff_paths(target, base) != pathdiff::diff_paths(self.apply(target), self.apply(base))
    }

    /// The text that leads to what `text` led to from `base`. It keeps as much of the old spelling as it can.
    pub fn respell(&self, base: &Path, text: &str, spelling: Spelling) -> String {
        let old_target = normalize(&base.join(text));
        let target = self.apply(&old_target);
        // A text that happens to lead there still would have become a detour.
        if !self.separates(base, &old_target) && normalize(&self.apply(base).join(text)) == target {
            return text.to_owned();
        }
        // Terragrunt copies the folder before `//`, so that stays the same folder if it still holds the module.
        if let Some((package, _)) = text.split_once("//").filter(|(package, _)| !package.is_empty()) {
            let old = normalize(&base.join(package));
            let moved = self.apply(&old);
            let holder = moved.ancestors().find(|outer| target.starts_with(outer)).unwrap_or(&moved);
            let package = match holder == moved {
                true => self.respell(base, package, spelling),
                false => self.spell(base, holder, package, spelling),
            };
            let inside = with_slashes(target.strip_prefix(holder).unwrap_or(&target));
            let ending = match text.ends_with('/') {
                true if !inside.is_empty() => "/",
                false if inside.is_empty() => ".",
                _ => "",
            };
            return format!("{}//{inside}{ending}", package.trim_end_matches('/'));
        }
        self.spell(base, &target, text, spelling)
    }

    /// The way to `target` from where `base` will be, in the manner of `old`.
    fn spell(&self, base: &Path, target: &Path, old: &str, spelling: Spelling) -> String {
        let ending = ["/", "/."].into_iter().find(|ending| old.ends_with(ending)).unwrap_or_default();
        if Path::new(old).has_root() {
            return with_slashes(target) + ending;
        }
        let steps = || old.split('/').filter(|step| !matches!(*step, "" | "."));
        let climbs = steps().take_while(|&step| step == "..").count();
        let top = base.ancestors().nth(climbs).unwrap_or(base);
        // `../../modules/b`, written in `modules/a`, climbs higher than it must. It goes on doing so.
        let is_detour = climbs > 0 && steps().nth(climbs).is_some_and(|step| base.starts_with(top.join(step)));
        // One that only steps out of the moved folder and back in does so from its new place.
        let steps_back_in =
            is_detour && self.moves(base) && target.starts_with(&self.to) && self.from.parent() == Some(top);
        let top = self.to.parent().filter(|_| steps_back_in).map_or_else(|| self.apply(top), Path::to_owned);
        let base = self.apply(base);
        let holds_all = |dir: &&Path| target.starts_with(dir) && (!is_detour || top.starts_with(dir));
        let turn = base.ancestors().find(holds_all).unwrap_or(&base);
        let up = std::iter::repeat_n("..".to_owned(), base.components().count() - turn.components().count());
        let down = target.strip_prefix(turn).unwrap_or(target).iter().map(|step| step.to_string_lossy().into_owned());
        let way = up.chain(down).collect::<Vec<_>>().join("/");
        let has_dot = match spelling {
            Spelling::Plain => old.starts_with("./"),
            Spelling::Dotted => old.starts_with("./../") || !way.starts_with(".."),
        };
        match way.as_str() {
            "" | ".." if spelling == Spelling::Dotted => format!("{}/", if way.is_empty() { "." } else { ".." }),
            "" => format!(".{ending}"),
            _ => format!("{}{way}{ending}", if has_dot { "./" } else { "" }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_its_manner_there_and_back() {
        for (to, base, before, after) in [
            ("/r/lib/vpc", "/r/envs/a", "../../modules/net/", "../../lib/vpc/"),
            ("/r/lib/vpc", "/r/modules/app", "../net", "../../lib/vpc"),
            ("/r/lib/vpc", "/r/modules/net", "./../dns", "./../../modules/dns"),
            ("/r/lib/vpc", "/r/modules/net", "../dns", "../../modules/dns"),
            ("/r/lib/vpc", "/r/modules/net", "./inner", "./inner"),
            ("/r/lib/vpc", "/r/modules/net/example", "../../net", "../../vpc"),
            ("/r/modules/vpc", "/r/modules/app", "../../modules/net", "../../modules/vpc"),
            ("/r/modules/app/net", "/r/modules/app", "../net", "./net"),
            ("/r/modules/a/b", "/r/live", "../modules//net", "../modules//a/b"),
            ("/r/lib/vpc", "/r/live", "..//modules/net", "..//lib/vpc"),
            ("/r/lib/vpc", "/r/live", "../modules/net//.", "../lib/vpc//."),
        ] {
            let there = Shift { from: "/r/modules/net".into(), to: to.into() };
            let back = Shift { from: there.to.clone(), to: there.from.clone() };
            assert_eq!(there.respell(Path::new(base), before, Spelling::Dotted), after);
            assert_eq!(back.respell(&there.apply(Path::new(base)), after, Spelling::Dotted), before);
        }
    }
}
