//! Random text from a grammar.
//!
//! A line `name = a | b` gives the symbol `@name` two forms. Forms given with `>` in place of `=` nest, and
//! are chosen only while there is depth left. `⏎` is a line break and `∅` is nothing.

use std::collections::HashMap;

use fastrand::Rng;

#[derive(Default)]
struct Forms {
    flat: Vec<&'static str>,
    nested: Vec<&'static str>,
}

pub struct Grammar(HashMap<&'static str, Forms>);

impl Grammar {
    pub fn parse(text: &'static str) -> Self {
        let mut symbols = HashMap::<_, Forms>::new();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (name, rest) = line.split_once(' ').unwrap();
            let forms = symbols.entry(name).or_default();
            match rest.split_once(' ') {
                Some(("=", choices)) => forms.flat.extend(choices.split(" | ")),
                Some((">", choices)) => forms.nested.extend(choices.split(" | ")),
                _ => panic!("not a rule: {line}"),
            }
        }
        Self(symbols)
    }

    /// A form of the symbol, and the depth that is left for the symbols in it.
    pub fn choose(&self, rng: &mut Rng, symbol: &str, depth: u8) -> (&'static str, u8) {
        let forms = self.0.get(symbol).unwrap_or_else(|| panic!("no rule for @{symbol}"));
        if depth > 0 && !forms.nested.is_empty() && rng.u8(..3) > 0 {
            (rng.choice(&forms.nested).unwrap(), depth - 1)
        } else {
            (rng.choice(&forms.flat).unwrap(), depth)
        }
    }

    pub fn generate(&self, rng: &mut Rng, symbol: &str, depth: u8) -> String {
        let (form, depth) = self.choose(rng, symbol, depth);
        fill(form, |symbol| self.generate(rng, symbol, depth))
    }
}

/// The form, with each symbol replaced by what `expand` makes of it.
pub fn fill(form: &str, mut expand: impl FnMut(&str) -> String) -> String {
    let form = form.replace('⏎', "\n").replace('∅', "");
    let mut pieces = form.split('@');
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '_');
        text += &expand(&piece[..piece.len() - rest.len()]);
        text += rest;
    }
    text
}
