//! Runs any text through both lexers, the parser and every rule, as each dialect.

#![no_main]

#[path = "../../tests/properties/invariants.rs"]
mod invariants;

use tfmigrate::Dialect;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for dialect in [Dialect::Legacy, Dialect::Modern] {
        invariants::check(text, dialect);
    }
});
