//! Type inference: a type that tfmigrate adds changes no output and no resource.

use fastrand::Rng;

use super::batch::{self, Case};
use super::grammar::Grammar;
use crate::tools::{APPLY, PLAN, Tool};

#[test]
#[ignore = "needs scripts/install-tools"]
fn an_inferred_type_changes_nothing() {
    let grammar = Grammar::parse(include_str!("types.grammar"));
    let generate = |case: &mut Case, mut rng| {
        let family = grammar.generate(&mut rng, "family", 0);
        Generator { grammar: &grammar, case, rng, family }.module();
    };
    let (mut untyped, mut inferred) = (0, 0);
    batch::run(200, generate, |batch| {
        batch.before(Tool::Terraform, &["get"]);
        batch.before(Tool::Terraform, APPLY);
        let old = Tool::Terraform.at(&batch.tree, ".").outputs();
        let declared = batch.occurrences("  type ");
        untyped += batch.occurrences("variable \"") - declared;

        batch.migrate(&["apply", "--yes", "--only", "types", "--from", "0.12"]);
        inferred += batch.occurrences("  type ") - declared;
        // Refreshing would print the name of every resource, changed or not.
        let plan = batch.after(Tool::Terraform, &[PLAN, &["-refresh=false"]].concat());
        batch.after(Tool::Terraform, APPLY);
        batch.compare_outputs(&old, |old, new| old == new);
        plan.stdout.lines().for_each(|line| batch.blame(line, &format!("the plan has {line}")));
        assert!(plan.code == Some(0) || batch.has_faults(), "the plan is not empty:\n{}", plan.stdout);
    });
    println!("{inferred} of {untyped} variables got a type");
    assert!(inferred * 3 >= untyped, "too few variables got a type for the comparison to mean much");
}

/// Writes an untyped variable with its sources and uses, all of one family of values.
struct Generator<'a> {
    grammar: &'a Grammar,
    case: &'a mut Case,
    rng: Rng,
    family: String,
}

impl Generator<'_> {
    fn module(mut self) {
        if self.rng.bool() {
            let variable = self.root_variable();
            for (number, result) in self.uses(".tf", &variable).iter().enumerate() {
                self.case.output(&format!("use{number}"), result);
            }
        } else {
            self.child();
        }
    }

    fn pick(&mut self, role: &str) -> String {
        self.grammar.generate(&mut self.rng, &format!("{role}_{}", self.family), 0)
    }

    /// Now and then, the expression inside a form of `symbol`.
    fn around(&mut self, symbol: &str, expression: &str) -> String {
        if self.rng.u8(..3) > 0 {
            return expression.to_owned();
        }
        self.grammar.generate(&mut self.rng, symbol, 0).replace('§', expression)
    }

    fn declare(&mut self, file: &str, name: &str, has_default: bool) {
        let default = has_default.then(|| format!("default = {}", self.pick("value")));
        self.case.block(file, &format!("variable \"{name}\""), default.as_slice());
    }

    fn root_variable(&mut self) -> String {
        let name = format!("{}_input", self.case.name);
        let typed_in = if self.rng.u8(..3) == 0 { self.pick("typed_in") } else { String::new() };
        let in_tfvars = self.rng.u8(..3) == 0;
        let has_default = (typed_in.is_empty() && !in_tfvars) || self.rng.bool();
        self.declare(".tf", &name, has_default);
        if in_tfvars {
            let value = self.pick("value");
            self.case.append(".auto.tfvars", &format!("{name} = {value}"));
        }
        if !typed_in.is_empty() {
            self.case.arguments.push(format!("-var={name}={typed_in}"));
        }
        format!("var.{name}")
    }

    fn child(&mut self) {
        let (file, name) = ("_child/main.tf", self.case.name.clone());
        let has_default = self.rng.bool();
        self.declare(file, "input", has_default);
        let results = self.uses(file, "var.input").join(", ");
        self.case.block(file, "output \"results\"", &[format!("value = [{results}]")]);
        for call in 0..self.rng.u8(1..=2) {
            let argument = match self.rng.u8(..4) {
                0 if has_default => String::new(),
                1 if call == 0 => format!("input = {}", self.root_variable()),
                2 => format!("input = {}", self.pick("computed")),
                _ => format!("input = {}", self.pick("value")),
            };
            let lines = [format!("source = \"./{name}_child\""), argument];
            self.case.block(".tf", &format!("module \"{name}_call{call}\""), &lines);
            self.case.output(&format!("call{call}"), &format!("module.{name}_call{call}.results"));
        }
    }

    /// Writes some uses of the variable, and gives the expressions that show what they computed.
    fn uses(&mut self, file: &str, variable: &str) -> Vec<String> {
        let count = self.rng.u8(1..=2);
        (0..count).map(|number| self.one_use(file, variable, &format!("{}_use{number}", self.case.name))).collect()
    }

    fn one_use(&mut self, file: &str, variable: &str, name: &str) -> String {
        let subject = self.pass_on(file, variable, name);
        let subject = self.around("carrier", &subject);
        let role = if self.rng.u8(..5) < 3 { "blind" } else { "telling" };
        let expression = self.pick(role).replace('§', &subject);
        let expression = self.around("observer", &expression);
        let argument = match self.rng.u8(..12) {
            0 => format!("input = {expression}"),
            1 => format!("triggers_replace = {expression}"),
            2 => self.pick("argument").replace('§', &subject),
            _ => return expression,
        };
        self.case.block(file, &format!("resource \"terraform_data\" \"{name}\""), &[argument]);
        format!("length(terraform_data.{name}[*])")
    }

    /// The variable itself, or its value after a trip through a local or another module.
    fn pass_on(&mut self, file: &str, variable: &str, name: &str) -> String {
        match self.rng.u8(..8) {
            0 => {
                self.case.block(file, "locals", &[format!("{name} = {variable}")]);
                format!("local.{name}")
            }
            1 => {
                let relay = format!("{}/main.tf", &name[self.case.name.len()..]);
                let constraint = self.rng.bool().then(|| format!("type = {}", self.pick("type")));
                self.case.block(&relay, "variable \"given\"", constraint.as_slice());
                self.case.block(&relay, "output \"given\"", &["value = var.given"]);
                let parent = if file.contains('/') { ".." } else { "." };
                let lines = [format!("source = \"{parent}/{name}\""), format!("given = {variable}")];
                self.case.block(file, &format!("module \"{name}\""), &lines);
                format!("module.{name}.given")
            }
            _ => variable.to_owned(),
        }
    }
}
