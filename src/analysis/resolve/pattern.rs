//! What is known of a string before a run: text with holes, such as `<hole>/network.tfstate`.

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::workspace::{normalize, with_slashes};

/// Stands for any text. No file that we read holds this byte.
pub const HOLE: &str = "\0";

/// Whether some string fits both patterns.
pub fn overlap(a: &str, b: &str) -> bool {
    // `split_once` is slow to start, and most texts have no hole.
    match (a.contains(HOLE).then(|| a.split_once(HOLE)).flatten(), b.contains(HOLE)) {
        (None, false) => a == b,
        (None, true) => overlap(b, a),
        (Some((prefix, rest)), false) => {
            let (middle, suffix) = rest.rsplit_once(HOLE).unwrap_or(("", rest));
            let between = b.strip_prefix(prefix).and_then(|b| b.strip_suffix(suffix));
            between.and_then(|b| middle.split(HOLE).try_fold(b, |b, piece| Some(b.split_once(piece)?.1))).is_some()
        }
        (Some(_), true) => {
            (head(a).starts_with(head(b)) || head(b).starts_with(head(a)))
                && (tail(a).ends_with(tail(b)) || tail(b).ends_with(tail(a)))
        }
    }
}

fn head(pattern: &str) -> &str {
    pattern.split(HOLE).next().unwrap_or_default()
}

fn tail(pattern: &str) -> &str {
    pattern.rsplit(HOLE).next().unwrap_or_default()
}

/// The pattern of the path `text`, taken from `dir`, with `.` and `..` resolved.
pub fn path_from(dir: &Path, text: &str) -> String {
    let text = text.replace('\\', "/");
    let Some((before, after)) = text.split_once(HOLE) else { return with_slashes(&normalize(&dir.join(text))) };
    // A `..` after a hole may undo anything that comes before it.
    let (before, after) = after.rsplit_once("/..").map_or((before, after), |(_, rest)| ("", rest));
    let after = after.replace("//", "/").replace("/./", "/");
    let after = after.trim_end_matches("/.").trim_end_matches('/');
    if before.is_empty() {
        return format!("{HOLE}{after}");
    }
    with_slashes(&normalize(&dir.join(format!("{before}{HOLE}")))) + after
}

/// Finds the patterns that overlap a given one, without trying them all.
pub struct Patterns<T> {
    entries: Vec<(String, T)>,
    by_head: Side,
    by_tail: Side,
}

/// The known text at one end of each pattern, read from that end.
struct Side {
    sorted: Vec<Keyed>,
    /// Those that go on with a hole.
    open: FxHashMap<Vec<u8>, Vec<usize>>,
}

impl<T> Patterns<T> {
    pub fn new(entries: Vec<(String, T)>) -> Self {
        let side = |end: fn(&str) -> Vec<u8>| {
            // Empty texts are in order already, and `memcmp` is many times slower on them.
            let keyed = entries.iter().map(|(pattern, _)| end(pattern)).zip(0..);
            let (mut sorted, mut others): (Vec<_>, Vec<_>) = keyed.partition(|(text, _)| text.is_empty());
            others.sort_unstable();
            sorted.append(&mut others);
            let mut open: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (text, at) in sorted.iter().filter(|&&(_, at): &&(_, usize)| entries[at].0.contains(HOLE)) {
                open.entry(text.clone()).or_default().push(*at);
            }
            Side { sorted, open }
        };
        Self { by_head: side(forwards), by_tail: side(backwards), entries }
    }

    pub fn overlapping<'s>(&'s self, pattern: &str) -> impl Iterator<Item = (&'s str, &'s T)> {
        let sides = [(&self.by_head, forwards(pattern)), (&self.by_tail, backwards(pattern))];
        let candidates = sides.map(|(side, text)| side.candidates(&text));
        let size = |(longer, shorter): &(&[_], Vec<&[usize]>)| {
            longer.len() + shorter.iter().map(|all| all.len()).sum::<usize>()
        };
        let fewest = candidates.into_iter().min_by_key(size).into_iter();
        let positions =
            fewest.flat_map(|(longer, shorter)| longer.iter().map(|(_, at)| at).chain(shorter.into_iter().flatten()));
        let entries = positions.map(|&at| (&*self.entries[at].0, &self.entries[at].1));
        entries.filter(move |(other, _)| overlap(pattern, other))
    }
}

/// One end of a pattern, and the pattern's position among the entries.
type Keyed = (Vec<u8>, usize);

impl Side {
    /// The patterns that begin with `text`, and those that reach a hole part of the way through it.
    fn candidates(&self, text: &[u8]) -> (&[Keyed], Vec<&[usize]>) {
        let rest = &self.sorted[self.sorted.partition_point(|(other, _)| &other[..] < text)..];
        let longer = &rest[..rest.partition_point(|(other, _)| other.starts_with(text))];
        let shorter = (0..text.len()).filter_map(|length| self.open.get(&text[..length]));
        (longer, shorter.map(Vec::as_slice).collect())
    }
}

fn forwards(pattern: &str) -> Vec<u8> {
    head(pattern).into()
}

fn backwards(pattern: &str) -> Vec<u8> {
    tail(pattern).bytes().rev().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_finds_what_a_full_search_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pattern =
            || (0..random.usize(..5)).map(|_| ["a", "b", "/", HOLE][random.usize(..4)]).collect::<String>();
        let all: Vec<(String, usize)> = (0..200).map(|at| (pattern(), at)).collect();
        let index = Patterns::new(all.clone());
        for wanted in (0..200).map(|_| pattern()) {
            let mut found: Vec<usize> = index.overlapping(&wanted).map(|(_, &at)| at).collect();
            found.sort_unstable();
            let expected = all.iter().filter(|(other, _)| overlap(&wanted, other)).map(|&(_, at)| at);
            assert_eq!(found, expected.collect::<Vec<_>>(), "{wanted:?}");
        }
    }

    #[test]
    fn a_path_keeps_what_is_known_around_its_holes() {
        let from_app = |text| path_from(Path::new("/live/app"), text);
        assert_eq!(from_app("..\\net"), "/live/net");
        assert_eq!(from_app("../../modules//\0/"), "/modules/\0");
        assert_eq!(from_app("\0//net"), "\0/net");
        assert_eq!(from_app("./\0/../net"), "\0/net");
    }
}
