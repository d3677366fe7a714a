//! A write that edits, creates, deletes and moves, stopped at each of its steps.

use std::fs;

use super::journal::Journal;
use super::steps::Step;
use super::{Recovery, WriteError, recover, take_back};
use crate::engine::fixture::{Fixture, Snapshot};

fn written() -> Snapshot {
    let fixture = Fixture::varied();
    fixture.restructuring().write().unwrap();
    fixture.snapshot()
}

/// Makes the first steps of the write in a new tree, for each number of them, and calls `then`.
fn at_each_step(then: impl Fn(&Fixture, &Journal, &[Step], &Step)) {
    for count in 0.. {
        let fixture = Fixture::varied();
        let plan = fixture.restructuring();
        let journal = Journal::new(&plan.workspace, &plan.relocations);
        let steps = Step::all(&journal);
        let Some(next) = steps.get(count) else { return assert!(count > 20) };
        steps[..count].iter().for_each(|step| step.run(&journal).unwrap());
        then(&fixture, &journal, &steps[..count], next);
    }
}

#[test]
fn a_write_takes_each_kind_of_file_along() {
    let expected = [
        ("a", "folder"),
        ("a/b", "folder"),
        ("a/b/net", "folder"),
        ("a/b/net/LICENSE", "-> ../../../LICENSE"),
        ("a/b/net/added.tf", r"# Added.\n"),
        ("a/b/net/key", "-> key.bin"),
        ("a/b/net/key.bin", r"\x00\x9f\x92\x96"),
        ("a/b/net/main.tf", r#"locals {\n  a = 1\n  b = \"b\"\n}\n"#),
        ("a/b/net/run é.sh", r"+x #!/bin/sh\n"),
        ("calls.tf", r#"module \"net\" {\n  source = \"./a/b/net\"\n}\n"#),
        ("new", "folder"),
        ("new/deep", "folder"),
        ("new/deep/main.tf", r"# New.\n"),
    ];
    assert_eq!(written(), expected.into_iter().map(|(path, what)| (path.to_owned(), what.to_owned())).collect());
}

#[test]
fn after_a_kill_at_any_step_recovery_gives_the_old_tree_or_the_new() {
    let (old, new) = (Fixture::varied().snapshot(), written());
    at_each_step(|fixture, _, done, _| {
        let has_moved = done.iter().any(|step| matches!(step, Step::Rename(_)));
        let outcome = if has_moved { Recovery::Finished } else { Recovery::Undone };
        assert_eq!(recover(&fixture.root).unwrap(), (!done.is_empty()).then_some(outcome), "step {}", done.len());
        assert_eq!(&fixture.snapshot(), if has_moved { &new } else { &old }, "step {}", done.len());
    });
}

#[test]
fn a_step_that_fails_leaves_the_old_tree() {
    let old = Fixture::varied().snapshot();
    at_each_step(|fixture, journal, done, failed| {
        if !matches!(failed, Step::Tidy(_) | Step::Finish) {
            take_back(journal, done, failed).unwrap();
            assert_eq!(fixture.snapshot(), old, "step {}", done.len());
        }
    });
}

#[test]
fn recovery_keeps_what_was_written_since_into_a_file_that_was_to_go() {
    at_each_step(|fixture, _, _, _| {
        let file = fixture.root.join("notes/only.txt");
        if file.exists() {
            fs::write(&file, "Since.").unwrap();
            assert!(matches!(
                recover(&fixture.root),
                Ok(None | Some(Recovery::Undone)) | Err(WriteError::Unrecoverable(..))
            ));
            assert_eq!(fs::read_to_string(file).unwrap(), "Since.");
        }
    });
}

#[test]
fn nothing_is_written_if_a_file_to_delete_has_changed_or_a_destination_has_appeared() {
    for path in ["notes/only.txt", "a/b/net/file"] {
        let fixture = Fixture::varied();
        let mut plan = fixture.restructuring();
        fs::create_dir_all(fixture.root.join(path).parent().unwrap()).unwrap();
        fs::write(fixture.root.join(path), "Since.").unwrap();
        let before = fixture.snapshot();
        assert!(matches!(plan.write(), Err(WriteError::Changed(_))));
        assert_eq!(fixture.snapshot(), before);
    }
}
