//! Seeded properties of the whole pipeline, on the golden inputs and on mutations of them.

mod invariants;
#[path = "../support/mod.rs"]
mod support;

use invariants::migrated;
use tfmigrate::Dialect;

const DIALECTS: [Dialect; 2] = [Dialect::Legacy, Dialect::Modern];

fn samples() -> Vec<String> {
    let files = support::snapshot(&support::project_path("golden")).into_iter();
    let inputs = files.filter(|(path, _)| {
        path.iter().any(|part| part == "input") && path.extension().is_some_and(|extension| extension == "tf")
    });
    let samples: Vec<String> = inputs.filter_map(|(_, bytes)| String::from_utf8(bytes).ok()).collect();
    assert!(samples.len() > 100);
    samples
}

#[test]
fn mutated_code_keeps_the_invariants() {
    const FRAGMENTS: [&str; 20] = [
        "\"${", "}\"", "(", ")", "[", "]", ",", "\n", " # c\n", "/* c */", ".*", ".0", "-", "$", "%{", "\\", "é",
        " = ", "{}", "true",
    ];
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (samples, mut random) = (samples(), fastrand::Rng::with_seed(setting("SEED", 1)));
    for _ in 0..setting("CASES", 1500) {
        let mut text: Vec<char> = samples[random.usize(..samples.len())].chars().collect();
        for _ in 0..random.usize(1..3) {
            let at = random.usize(..=text.len());
            let end = text.len().min(at + random.usize(..3));
            text.splice(at..end, FRAGMENTS[random.usize(..FRAGMENTS.len())].chars().take(random.usize(..8)));
        }
        invariants::check(&String::from_iter(text), DIALECTS[random.usize(..2)]);
    }
}

#[test]
fn crlf_and_a_byte_order_mark_give_the_same_edits() {
    // The value of a heredoc depends on its line endings.
    let is_plain = |text: &&String| {
        text.contains('\n') && !text.contains('\r') && !text.starts_with('\u{feff}') && !text.contains("<<")
    };
    for (text, dialect) in samples().iter().filter(is_plain).flat_map(|text| DIALECTS.map(|dialect| (text, dialect))) {
        let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(migrated(&saved(text), dialect), saved(&migrated(text, dialect)));
    }
}
