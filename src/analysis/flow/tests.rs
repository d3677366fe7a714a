use super::{Effect, Flow, Goal, Step, Use};
use crate::analysis::Values;
use crate::analysis::fixture::{Fixture, variable};

/// The part of the value that a use is on, and what it does: `v.on: bool`.
fn outline(found: &Use) -> String {
    let step = |step: &Step| match step {
        Step::Field(name) => format!(".{name}"),
        other => format!("[{other:?}]"),
    };
    let effect = match &found.effect {
        Effect::Converted(ty) => ty.to_string(),
        Effect::Entered(next) => format!("read {}", step(next)),
        Effect::Measured => "measured".to_owned(),
        Effect::Opaque(_) => "lost".to_owned(),
        _ => found.describe(),
    };
    let attempt = if found.is_attempted() { ", attempted" } else { "" };
    format!("v{}: {effect}{attempt}", found.path.iter().map(step).collect::<String>())
}

/// The uses of `var.v` in a top-level module that has `code`, with `others` in the tree.
fn uses_in(code: &str, others: &[(&str, &str)]) -> Vec<String> {
    let code = format!("variable \"v\" {{}}\n{code}\n");
    let tree = Fixture::new(&[&[("main.tf", &*code)], others].concat());
    let index = tree.index();
    let uses = Flow::new(&index, Goal::Everything).uses_of_variable(variable(&index, tree.module(""), "v"));
    uses.iter().map(outline).collect()
}

fn uses_by(expression: &str) -> Vec<String> {
    uses_in(&format!("locals {{\n  x = {expression}\n}}"), &[])
}

#[test]
fn each_use_says_what_it_needs_of_which_part() {
    assert_eq!(uses_by("var.v + 1"), ["v: number"]);
    assert_eq!(uses_by("\"a${var.v}\""), ["v: used in a template"]);
    assert_eq!(uses_by("length(var.v)"), ["v: measured"]);
    assert_eq!(uses_by("var.v == 1"), ["v: compared"]);
    assert_eq!(uses_by("!var.v.on"), ["v.on: bool", "v: read .on"]);
}

#[test]
fn a_failure_that_is_caught_binds_nothing() {
    assert_eq!(uses_by("can(var.v + 1)"), ["v: number, attempted"]);
}

#[test]
fn a_value_is_followed_into_a_collection_and_out_by_its_own_key_only() {
    let code = "locals {\n  all = { a = var.v, b = 1 }\n  x = !local.all.a\n  y = local.all.b + 1\n}";
    assert_eq!(uses_in(code, &[]), ["v: bool"]);
}

#[test]
fn a_value_leaves_a_module_by_the_call_that_it_came_in_by() {
    let calls = "module \"a\" {\n  source = \"./m\"\n  p = var.v\n}\nmodule \"b\" {\n  source = \"./m\"\n  p = 1\n}";
    let code = format!("{calls}\nlocals {{\n  x = !module.a.o\n  y = module.b.o + 1\n}}");
    let child = "variable \"p\" {}\noutput \"o\" { value = var.p }\n";
    assert_eq!(uses_in(&code, &[("m/main.tf", child)]), ["v: bool"]);
}

#[test]
fn a_module_that_cannot_be_read_loses_the_value() {
    assert_eq!(uses_in("module \"a\" {\n  source = \"acme/a/aws\"\n  p = var.v\n}", &[]), ["v: lost"]);
}

#[test]
fn a_cycle_ends() {
    assert_eq!(uses_in("locals {\n  a = [var.v, local.b]\n  b = [local.a]\n}", &[]), ["v: lost"]);
}

#[test]
fn what_is_remembered_of_one_variable_does_not_change_the_uses_of_the_next() {
    let code = "variable \"v\" {}\nvariable \"w\" {}\nlocals {\n  all = { v = var.v, w = var.w }\n  \
        x = !local.all.v\n  y = local.all.w + length(local.all)\n}\n";
    let tree = Fixture::new(&[("main.tf", code)]);
    let index = tree.index();
    let shared = Values::new(&index);
    for name in ["v", "w", "v"] {
        let declaration = variable(&index, tree.module(""), name);
        let [remembering, fresh] = [shared.flow(), Flow::new(&index, Goal::Everything)]
            .map(|flow| flow.uses_of_variable(declaration).iter().map(outline).collect::<Vec<_>>());
        assert_eq!(remembering, fresh);
    }
}
