//! Tells which removed names came back under another one.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Entry, OWN_NAME};
use crate::analysis::Ty;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    Low,
    High,
    /// A migration file says so.
    Recorded,
}

/// Below this a pair is not worth a look.
const PLAUSIBLE: f64 = 0.4;
const CONVINCING: f64 = 0.6;
/// How far ahead of every rival a pair must be to be convincing.
const MARGIN: f64 = 0.08;
/// A word that more of the added entries have than this is no way to find one of them.
const MAX_SHARERS: usize = 256;

/// Pairs each removed entry with at most one added entry, the best pairs first.
pub fn detect<'e>(removed: &[&'e Entry], added: &[&'e Entry]) -> Vec<(&'e Entry, &'e Entry, Confidence)> {
    let (old, new): (Vec<Evidence>, Vec<Evidence>) = (
        removed.iter().map(|entry| Evidence::of(entry)).collect(),
        added.iter().map(|entry| Evidence::of(entry)).collect(),
    );
    let mut sharers: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (b, evidence) in new.iter().enumerate() {
        evidence.words().into_iter().for_each(|word| sharers.entry(word).or_default().push(b));
    }
    let mut pairs = Vec::new();
    // By removed entry: whether it was compared with all that have anything in common with it.
    let mut is_fully_compared = vec![true; old.len()];
    for (a, evidence) in old.iter().enumerate() {
        let lists = evidence.words().into_iter().filter_map(|word| sharers.get(word));
        let (short, long): (Vec<&Vec<usize>>, Vec<_>) = lists.partition(|list| list.len() <= MAX_SHARERS);
        is_fully_compared[a] = long.is_empty();
        let candidates: BTreeSet<usize> = short.into_iter().flatten().copied().collect();
        pairs.extend(candidates.into_iter().map(|b| Pair { score: evidence.likeness(&new[b]), a, b }));
    }
    pairs.retain(|pair| pair.score >= PLAUSIBLE);
    pairs.sort_by(|one, other| other.score.total_cmp(&one.score));

    let (mut with_old, mut with_new) = (vec![Vec::new(); old.len()], vec![Vec::new(); new.len()]);
    for pair in &pairs {
        with_old[pair.a].push(pair);
        with_new[pair.b].push(pair);
    }
    let (mut old_taken, mut new_taken) = (vec![false; old.len()], vec![false; new.len()]);
    let mut found = Vec::new();
    for &Pair { score, a, b } in &pairs {
        if old_taken[a] || new_taken[b] {
            continue;
        }
        let mut close = with_old[a].iter().chain(&with_new[b]).filter(|rival| rival.score > score - MARGIN);
        let has_rival = close.any(|rival| (rival.a, rival.b) != (a, b) && !old_taken[rival.a] && !new_taken[rival.b]);
        (old_taken[a], new_taken[b]) = (true, true);
        let is_clear = !has_rival && (is_fully_compared[a] || score == 1.0);
        let is_sure = score >= CONVINCING && is_clear && old[a].has_the_same_values(&new[b]);
        found.push((removed[a], added[b], if is_sure { Confidence::High } else { Confidence::Low }));
    }
    found
}

/// A removed entry and an added one, by their positions.
struct Pair {
    score: f64,
    a: usize,
    b: usize,
}

struct Evidence<'e> {
    entry: &'e Entry,
    name: BTreeSet<String>,
    description: BTreeSet<String>,
    code: BTreeSet<String>,
}

impl<'e> Evidence<'e> {
    fn of(entry: &'e Entry) -> Self {
        let words = |text: Option<&String>| {
            text.into_iter()
                .flat_map(|text| text.split(|c: char| !c.is_alphanumeric()))
                .filter(|word| !word.is_empty())
                .map(str::to_lowercase)
                .collect()
        };
        Self {
            entry,
            name: words(Some(&entry.name)),
            description: words(entry.description.as_ref()),
            code: words(entry.code.as_ref()),
        }
    }

    /// Two entries that share none of these are never a plausible pair.
    fn words(&self) -> BTreeSet<&str> {
        let sets = [&self.name, &self.description, &self.code, &self.entry.destinations];
        sets.into_iter().flatten().map(String::as_str).chain([self.entry.code.as_deref().unwrap_or_default()]).collect()
    }

    /// From 0 to 1. Evidence that neither side has is left out, not counted against.
    fn likeness(&self, other: &Self) -> f64 {
        let (a, b) = (self.entry, other.entry);
        if a.name.replace('-', "_").eq_ignore_ascii_case(&b.name.replace('-', "_")) {
            return 1.0;
        }
        let is_variable = a.required || a.default.is_some();
        let same = |is_same: bool| Some(f64::from(u8::from(is_same)));
        let role = match is_variable {
            true => overlap(&a.destinations, &b.destinations),
            false if a.code == b.code => Some(1.0),
            false => overlap(&self.code, &other.code).map(|share| share * share),
        };
        let clues = [
            (4.0, role),
            (3.0, overlap(&self.description, &other.description).filter(|_| !b.is_field())),
            (2.0, overlap(&self.name, &other.name)),
            (
                0.5,
                same(a.shape.as_ref().map(|shape| &shape.ty) == b.shape.as_ref().map(|shape| &shape.ty))
                    .filter(|_| is_variable),
            ),
            (0.5, same(a.code == b.code).filter(|_| is_variable && !b.is_field())),
        ];
        let known = || clues.iter().filter_map(|&(weight, clue)| Some((weight, clue?)));
        known().map(|(weight, clue)| weight * clue).sum::<f64>() / known().map(|(weight, _)| weight).sum::<f64>()
    }

    /// Whether the attributes are the same once each output's own name is put back into them.
    fn reads_like(&self, other: &Self) -> bool {
        let spelled = |entry: &Entry| {
            entry.attributes.iter().map(|name| name.replace(OWN_NAME, &entry.name)).collect::<BTreeSet<_>>()
        };
        spelled(self.entry) == spelled(other.entry)
    }

    /// A list that became a map, or an output of another attribute, is new however alike the two are.
    fn has_the_same_values(&self, other: &Self) -> bool {
        let kind = |entry: &Entry| Some((entry.collection()?, entry.shape.as_ref()?.ty == Ty::Bool));
        (self.entry.attributes == other.entry.attributes || self.reads_like(other))
            && kind(self.entry).zip(kind(other.entry)).is_none_or(|(a, b)| a == b)
    }
}

/// The Dice coefficient of two sets, if either has anything.
fn overlap(a: &BTreeSet<String>, b: &BTreeSet<String>) -> Option<f64> {
    (a.len() + b.len() > 0).then(|| 2.0 * a.intersection(b).count() as f64 / (a.len() + b.len()) as f64)
}
