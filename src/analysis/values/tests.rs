use super::{Kinds, Traits, Value, Values};
use crate::analysis::fixture::{Fixture, variable};
use crate::analysis::{Index, Symbol, SymbolKind};
use crate::workspace::ModuleId;

fn local<'a>(index: &Index<'a>, module: ModuleId, name: &'a str) -> Value<'a> {
    Values::new(index).symbol(module, Symbol::new(SymbolKind::Local, name))
}

/// Checks what `local.x` of the top-level module is said to be.
#[track_caller]
fn assert_x_is(files: &[(&str, &str)], expected: &str) {
    let tree = Fixture::new(files);
    assert_eq!(local(&tree.index(), tree.module(""), "x").describe(), expected, "{files:?}");
}

#[test]
fn an_expression_has_the_kinds_that_terraform_can_give_it() {
    for (expression, expected) in [
        ("\"${1}\"", "a number"),
        ("\"a${1}\"", "a string"),
        ("\"1\" + 2", "a number"),
        ("null", "null"),
        ("[1, 2][0]", "a number"),
        ("[for n in [1] : n > 0]", "a list(bool)"),
        ("{ for n in [1] : n => n... }", "a map(list(number))"),
        ("{ a = 1, b = true }.b", "a bool"),
        ("merge({ a = 1 }, { b = 2 })", "a map(number)"),
        ("keys({ a = 1 })", "a list(string)"),
        ("jsondecode(\"1\")", "a value of unknown type"),
    ] {
        assert_x_is(&[("main.tf", &format!("locals {{\n  x = {expression}\n}}\n"))], expected);
    }
}

#[test]
fn a_value_comes_back_through_a_call() {
    let child = "variable \"v\" {}\noutput \"o\" { value = [var.v] }\n";
    let caller = "module \"m\" {\n  source = \"./m\"\n  v = true\n}\nlocals { x = module.m.o }\n";
    assert_x_is(&[("main.tf", caller), ("m/main.tf", child)], "a list(bool)");
}

#[test]
fn the_command_line_can_give_a_string_to_an_untyped_variable_of_a_root() {
    assert_x_is(&[("main.tf", "variable \"v\" { default = 1 }\nlocals { x = var.v }\n")], "a string or a number");
    assert_x_is(&[("main.tf", "variable \"v\" { type = number }\nlocals { x = var.v }\n")], "a number");
}

#[test]
fn an_attribute_of_a_declared_object_keeps_its_own_type() {
    let code = "variable \"v\" {\n  type = object({ on = optional(bool), name = optional(string) })\n}\nlocals { x = var.v.on }\n";
    assert_x_is(&[("main.tf", code)], "a bool");
}

#[test]
fn a_cycle_is_unknown() {
    assert_x_is(&[("main.tf", "locals {\n  x = local.y\n  y = local.x\n}\n")], "a value of unknown type");
}

#[test]
fn a_chain_of_locals_may_be_longer_than_the_stack() {
    let links: String = (0..20_000).map(|n| format!("  l{n} = local.l{}\n", n + 1)).collect();
    assert_x_is(&[("main.tf", &format!("locals {{\n  x = local.l0\n{links}  l20000 = 1\n}}\n"))], "a number");
}

#[test]
fn a_chain_of_states_is_followed_only_so_far() {
    let stack = |n: usize| {
        let reader = format!(
            "data \"terraform_remote_state\" \"s\" {{\n  backend = \"local\"\n  config = {{ path = \"../{}/terraform.tfstate\" }}\n}}\n",
            n.wrapping_sub(1)
        );
        let (reader, value) = if n == 0 { ("", "1") } else { (&*reader, "data.terraform_remote_state.s.outputs.o") };
        (format!("{n}/main.tf"), format!("{reader}locals {{ x = {value} }}\noutput \"o\" {{ value = local.x }}\n"))
    };
    let stacks: Vec<_> = (0..30).map(stack).collect();
    let tree = Fixture::new(&stacks.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>());
    assert!(local(&tree.index(), tree.module("10"), "x").is(Kinds::NUMBER));
    assert!(local(&tree.index(), tree.module("29"), "x").may_be(Kinds::UNKNOWN));
}

#[test]
fn brackets_around_a_list_spliced_it_in_0_11_only() {
    let tree = Fixture::new(&[("main.tf", "locals {\n  l = [\"a\"]\n  x = [\"${local.l}\"]\n}\n")]);
    assert_eq!(local(&tree.index(), tree.module(""), "x").describe(), "a list(list(string))");
    assert_eq!(local(&tree.legacy_index(), tree.module(""), "x").describe(), "a list(string)");
}

#[test]
fn in_0_11_a_stored_boolean_was_a_digit_and_a_computed_one_a_word() {
    let tree = Fixture::new(&[("main.tf", "locals {\n  stored = true\n  computed = \"${1 < 2}\"\n}\n")]);
    let (index, module) = (tree.legacy_index(), tree.module(""));
    assert!(local(&index, module, "stored").has(Traits::DIGIT));
    assert!(!local(&index, module, "computed").has(Traits::DIGIT));
}

#[test]
fn a_0_11_variable_gets_only_a_type_that_there_is_evidence_for() {
    for (default, usage, expected) in [
        ("true", "var.v ? 1 : 0", "bool"),
        ("2", "var.v + 1", "number"),
        ("\"2\"", "var.v + 1", "string"),
        ("[]", "join(\",\", var.v)", "list(string)"),
        ("[]", "upper(lookup(var.v[0], \"a\"))", "list(map(string))"),
        ("[]", "length(var.v)", "any"),
        ("{ a = [\"b\"] }", "length(var.v)", "map(list(string))"),
    ] {
        let code = format!("variable \"v\" {{\n  default = {default}\n}}\nlocals {{\n  x = \"${{{usage}}}\"\n}}\n");
        let tree = Fixture::new(&[("main.tf", &code)]);
        let index = tree.legacy_index();
        let (ty, _) = Values::new(&index).legacy_variable(variable(&index, tree.module(""), "v"));
        assert_eq!(ty.to_string(), expected, "{code}");
    }
}
