//! What must hold of any text at all. The fuzzer checks the same.

use std::fs;

use tfmigrate::{Dialect, Options, Project};

/// Migrates `text` as a `main.tf`. Fails if the engine had to drop a fix: that is how it reports a
/// result that does not parse, loses a comment or leaves a reference unresolved.
pub fn migrated(text: &str, dialect: Dialect) -> String {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("main.tf"), text).unwrap();
    let mut options = Options::default();
    (options.root, options.from) = (Some(dir.path().to_owned()), Some(dialect));
    let plan = Project::load(&options).unwrap().plan().unwrap();
    for diagnostic in plan.diagnostics() {
        let is_a_bug = diagnostic.help.is_some_and(|help| help.contains("bug in tfmigrate"));
        assert!(!is_a_bug, "{dialect:?}: {}: {}, in:\n{text}", diagnostic.rule, diagnostic.message);
    }
    plan.changes().next().map_or(text, |change| change.after).to_owned()
}

pub fn check(text: &str, dialect: Dialect) {
    let once = migrated(text, dialect);
    if once != text {
        assert_eq!(migrated(&once, dialect), once, "{dialect:?}: a second run changes the result of:\n{text}");
    }
}
