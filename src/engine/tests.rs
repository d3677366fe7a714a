//! Fixes that overlap, that move comments, and that cannot be made.

use std::sync::Arc;

use super::Plan;
use super::fixture::{Fixture, proposal, root_of};
use crate::rules::{FileOperation, Fix, LoadedRule, Proposal, Severity};
use crate::syntax::{Code, Edit, Editor, Entry, Node, Span};
use crate::workspace::Workspace;

fn errors(plan: &Plan) -> Vec<String> {
    let errors = plan.diagnostics().into_iter().filter(|found| found.severity == Severity::Error);
    errors.map(|error| error.message.to_owned()).collect()
}

fn texts(plan: &Plan) -> Vec<&str> {
    plan.changes().map(|change| change.after).collect()
}

/// Replaces each `f(x)`, whole, by `g(x)`.
fn f_to_g(workspace: &Workspace) -> Vec<Proposal> {
    let replace = |call: Node| {
        let mut editor = Editor::new();
        editor.replace(call, Code::parse(&call.text().replacen('f', "g", 1)).unwrap());
        proposal(workspace, editor.finish().unwrap())
    };
    root_of(workspace, "main.tf").descendants().filter(|node| node.calls("f")).map(replace).collect()
}

const NESTED: &str = "locals {\n  a = [f(f(f(1))), f(2)]\n}\n";

#[test]
fn a_fix_that_overlaps_another_waits_for_the_next_round() {
    let plan = Fixture::new(&[("main.tf", NESTED)]).plan_in_rounds(f_to_g);
    assert_eq!((texts(&plan), errors(&plan)), (vec![&*NESTED.replace('f', "g")], vec![]));
}

#[test]
fn with_no_next_round_it_is_reported_and_the_others_are_made() {
    let plan = Fixture::new(&[("main.tf", NESTED)]).plan(f_to_g);
    assert_eq!(texts(&plan), ["locals {\n  a = [g(f(f(1))), g(2)]\n}\n"]);
    assert_eq!(errors(&plan), ["a change was skipped, because it overlaps another: make the change"]);
}

#[test]
fn two_fixes_can_add_to_one_json_object() {
    let plan =
        Fixture::new(&[("main.tf.json", "{\n  \"locals\": {\n    \"a\": 1\n  }\n}\n")]).plan_in_rounds(|workspace| {
            let locals = root_of(workspace, "main.tf.json").entry("locals").unwrap();
            let add = |name| {
                let mut editor = Editor::new();
                editor.set(locals, name, Code::string(name));
                proposal(workspace, editor.finish().unwrap())
            };
            ["b", "c"].into_iter().filter(|name| locals.entry(name).is_none()).map(add).collect()
        });
    assert_eq!(texts(&plan), ["{\n  \"locals\": {\n    \"a\": 1,\n    \"b\": \"b\",\n    \"c\": \"c\"\n  }\n}\n"]);
}

#[test]
fn a_rule_from_a_file_is_reported_and_ignored_by_its_own_name() {
    let text = "locals {\n  a = f(1) # tfmigrate-ignore: use-g\n  b = f(2) # tfmigrate-ignore: unwrap\n}\n";
    let rule = Arc::new(LoadedRule { name: "use-g".to_owned(), summary: "Call `g`".to_owned() });
    let plan = Fixture::new(&[("main.tf", text)]).plan(|workspace| {
        let under_rule =
            |old: Proposal| Proposal { finding: old.finding.under(&rule), fix: old.fix.splittable(), ..old };
        f_to_g(workspace).into_iter().map(under_rule).collect()
    });
    assert_eq!(texts(&plan), [text.replace("f(2)", "g(2)")]);
    assert_eq!(Vec::from_iter(plan.diagnostics().iter().map(|found| found.name)), ["use-g"]);
}

const COMMENTED: &str = "# Why.\nlocals {\n  a = 1 # How.\n}\n";

#[test]
fn a_comment_may_move_to_another_file_or_be_discarded_but_not_be_lost() {
    let fixture = Fixture::new(&[("main.tf", COMMENTED)]);
    let moved = fixture.plan(|workspace| {
        let mut editor = Editor::new();
        let text = Entry::file([editor.take(root_of(workspace, "main.tf").entry("locals").unwrap()).unwrap()]);
        let operations = vec![FileOperation::Create { path: workspace.root().join("other.tf"), text }];
        vec![proposal(workspace, Fix { operations, ..editor.finish().unwrap().into() })]
    });
    assert_eq!((texts(&moved), errors(&moved)), (vec!["", COMMENTED], vec![]));

    let discarded = fixture.plan(|workspace| {
        let mut editor = Editor::new();
        editor.discard(root_of(workspace, "main.tf").entry("locals").unwrap());
        vec![proposal(workspace, editor.finish().unwrap())]
    });
    assert_eq!((texts(&discarded), errors(&discarded)), (vec![""], vec![]));

    let lost = fixture.plan(|workspace| {
        let root = root_of(workspace, "main.tf");
        vec![proposal(workspace, vec![(root.file(), Edit::delete(root.span()))])]
    });
    assert_eq!(errors(&lost), ["a change was left out, because a comment would be lost"]);
    assert!(texts(&lost).is_empty());
}

#[test]
fn a_file_that_is_still_referred_to_is_not_deleted() {
    let fixture = Fixture::new(&[("a.tf", COMMENTED), ("b.tf", "output \"a\" {\n  value = local.a\n}\n")]);
    let plan = fixture.plan(|workspace| {
        let operations = vec![FileOperation::Delete { path: workspace.root().join("a.tf") }];
        vec![proposal(workspace, Fix { operations, ..Fix::default() })]
    });
    assert_eq!(errors(&plan), ["a change was left out, because a reference would be left unresolved"]);
    assert_eq!(plan.deletions().count(), 0);
}

#[test]
fn a_rename_that_misses_any_one_place_is_left_out() {
    let fixture = Fixture::new(&[
        ("linked/a.tf", "variable \"old\" {}\nlocals { a = var.old }\n"),
        ("linked/b.tf", "locals { b = var.old }\n"),
        ("broken/a.tf", "variable \"old\" {}\nlocals { a = [var.old, var.undeclared] }\n"),
        ("callee/a.tf", "variable \"old\" {}\noutput \"old\" { value = var.old }\n"),
        ("caller/a.tf", "module \"m\" {\n  source = \"../callee\"\n  old    = 1\n}\n"),
        ("caller/b.tf", "locals { a = module.m.old }\n"),
        ("plain/a.tf", "variable \"old\" {}\nlocals { a = var.old }\n"),
        ("plain/b.tf", "locals { b = var.old }\n"),
        ("sharer/a.tf", "variable \"old\" {}\n"),
    ]);
    std::os::unix::fs::symlink("../linked/b.tf", fixture.root.join("sharer/b.tf")).unwrap();
    let errors_without = |missed: Option<usize>| {
        errors(&fixture.plan(|workspace| {
            let places = workspace.files().iter().flat_map(|file| {
                file.text().match_indices("old").map(|(at, _)| (file.id, Edit::replace(Span::new(at, at + 3), "new")))
            });
            let edits = places.enumerate().filter(|&(number, _)| Some(number) != missed).map(|(_, edit)| edit);
            vec![proposal(workspace, Vec::from_iter(edits))]
        }))
    };
    assert!(errors_without(None).is_empty());
    for missed in 0..14 {
        let expected = ["a change was left out, because a reference would be left unresolved"];
        assert_eq!(errors_without(Some(missed)), expected, "{missed}");
    }
}

fn moving(fixture: &Fixture, from: &str, to: &str) -> Plan {
    let operations = vec![FileOperation::Move { from: fixture.root.join(from), to: fixture.root.join(to) }];
    fixture.plan(|workspace| vec![proposal(workspace, Fix { operations: operations.clone(), ..Fix::default() })])
}

#[test]
fn a_move_never_overwrites_or_leaves_the_root() {
    let fixture = Fixture::new(&[("a/main.tf", ""), ("b/main.tf", "")]);
    std::os::unix::fs::symlink("b", fixture.root.join("link")).unwrap();
    for (from, to, reason) in [
        ("a", "b", "b/main.tf exists already"),
        ("a", "a", "a exists already"),
        ("a", "../c", "is outside the root"),
        ("a", ".git/a", "is outside the root"),
        ("a", "link/a", "is outside the root"),
        ("c", "d", "c cannot be read"),
    ] {
        let plan = moving(&fixture, from, to);
        assert!(errors(&plan)[0].contains(reason) && plan.moves().count() == 0, "{:?}", errors(&plan));
    }
}

#[test]
fn a_folder_can_move_into_itself_or_join_another() {
    let fixture = Fixture::new(&[("a/main.tf", ""), ("b/other.tf", "")]);
    moving(&fixture, "a", "a/v1").write().unwrap();
    moving(&fixture, "b", "a/v1").write().unwrap();
    assert_eq!(Vec::from_iter(fixture.snapshot().keys()), ["a", "a/v1", "a/v1/main.tf", "a/v1/other.tf"]);
}
