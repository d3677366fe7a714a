//! What became of the places that a command looked for.

use super::Tense;
use crate::Severity;
use crate::cli::terminal::{inline, plural};
use crate::engine::Tallied;

/// `sought` names one such place.
pub fn tally(Tallied { plan, rule, matched }: &Tallied, sought: &str, tense: Tense) -> String {
    if *matched == 0 && plan.needs_attention() {
        return String::new();
    } else if *matched == 0 {
        return format!("Found no {}.\n", inline(sought));
    }
    let findings = plan.records.iter().map(|record| &record.finding).filter(|finding| finding.rule == *rule);
    let count = |severity| findings.clone().filter(|finding| finding.severity == severity).count();
    let (changed, left) = (count(Severity::Change), count(Severity::Error));
    let verb = match tense {
        Tense::Would => "would change",
        Tense::Did => "changed",
    };
    let mut parts = vec![format!("{changed} {verb}")];
    parts.extend((left > 0).then(|| format!("{left} left for a person")));
    parts.extend(matched.checked_sub(changed + left).filter(|&rest| rest > 0).map(|rest| format!("{rest} unchanged")));
    format!("{} matched: {}.\n", plural(*matched, "place"), parts.join(", "))
}
