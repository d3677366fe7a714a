//! The 0.11 upgrade: real 0.11 on the original against current Terraform on the result.

use std::fs;

use fastrand::Rng;

use super::batch::{self, Case};
use super::grammar::{Grammar, fill};
use crate::tools::{APPLY, Tool};

const DEPTH: u8 = 3;

#[test]
#[ignore = "needs scripts/install-tools"]
fn the_upgrade_keeps_every_value() {
    let grammar = Grammar::parse(include_str!("legacy.grammar"));
    let generate = |case: &mut Case, rng| Generator { grammar: &grammar, case, rng, names: 0 }.outputs();
    batch::run(200, generate, |batch| {
        batch.before(Tool::Terraform011, &["get"]);
        batch.before(Tool::Terraform011, APPLY);
        let old = Tool::Terraform011.at(&batch.tree, ".").outputs();
        fs::remove_dir_all(batch.tree.root().join(".terraform")).ok();
        fs::remove_file(batch.tree.root().join("terraform.tfstate")).unwrap();

        batch.migrate(&["apply", "--yes", "--from", "0.11"]);
        batch.after(Tool::Terraform, &["get"]);
        batch.after(Tool::Terraform, APPLY);
        batch.compare_outputs(&old, |old, new| old["value"] == new["value"]);
        batch.after(Tool::Terraform012, &["validate"]);
    });
}

/// A module that is being written.
#[derive(Default)]
struct Scope {
    /// Its file, as a suffix of the case's name.
    file: String,
    /// The kind of, and a reference to, each value defined so far.
    values: Vec<(String, String)>,
    /// The name and kind of each variable that its call must set.
    arguments: Vec<(String, String)>,
    is_child: bool,
}

/// Writes one expression, and defines each value that it refers to.
struct Generator<'a> {
    grammar: &'a Grammar,
    case: &'a mut Case,
    rng: Rng,
    names: usize,
}

impl Generator<'_> {
    fn outputs(mut self) {
        let root = &mut Scope { file: ".tf".into(), ..Scope::default() };
        let (subject, _) = self.grammar.choose(&mut self.rng, "subject", 0);
        let (view, form) = subject.split_once(' ').unwrap();
        let expression = fill(form, |symbol| self.expand(root, symbol, DEPTH));
        // A root's output is made text, which could hide a value that differs on the way there.
        let strict = match view {
            "scalar" => format!("\"<${{{expression}}}>\""),
            _ => format!("\"${{jsonencode({expression})}}\""),
        };
        self.case.output("strict", &strict);
        if view != "encoded" && self.rng.bool() {
            self.case.output("bare", &format!("\"${{{expression}}}\""));
        }
    }

    fn expand(&mut self, scope: &mut Scope, symbol: &str, depth: u8) -> String {
        if let Some(kind) = symbol.strip_prefix("some_") {
            return self.reference(scope, kind, depth);
        }
        let (form, depth) = self.grammar.choose(&mut self.rng, symbol, depth);
        fill(form, |symbol| self.expand(scope, symbol, depth))
    }

    fn reference(&mut self, scope: &mut Scope, kind: &str, depth: u8) -> String {
        // Sharing matters: how a value is best rewritten depends on all of its uses.
        if let Some((_, reference)) = scope.values.iter().find(|value| value.0 == kind && self.rng.bool()) {
            return reference.clone();
        }
        self.names += 1;
        let name = format!("{}_{kind}{}", self.case.name, self.names);
        let reference = match self.rng.u8(..8) {
            0 | 1 if !scope.is_child => self.module(scope, &name, kind, depth),
            0..=3 => self.local(scope, &name, kind, depth),
            _ => self.variable(scope, &name, kind),
        };
        scope.values.push((kind.to_owned(), reference.clone()));
        reference
    }

    fn local(&mut self, scope: &mut Scope, name: &str, kind: &str, depth: u8) -> String {
        let value = self.expand(scope, &format!("stored_{kind}"), depth);
        let line = self.assignment(name, &value);
        self.case.block(&scope.file, "locals", &[line]);
        format!("local.{name}")
    }

    fn variable(&mut self, scope: &mut Scope, name: &str, kind: &str) -> String {
        let is_set = self.rng.u8(..3) == 0 || (scope.is_child && self.rng.bool());
        let has_default = !is_set || self.rng.bool();
        let type_name = ["list", "map"].into_iter().find(|name| kind.starts_with(name)).unwrap_or("string");
        let mut lines = Vec::new();
        // With neither a type nor a default, a variable is a string.
        if self.rng.bool() || (!has_default && type_name != "string") {
            lines.push(format!("type = \"{type_name}\""));
        }
        let literal = format!("literal_{kind}");
        if has_default {
            let value = self.expand(scope, &literal, 0);
            lines.push(self.assignment("default", &value));
        }
        self.case.block(&scope.file, &format!("variable \"{name}\""), &lines);
        if is_set && scope.is_child {
            scope.arguments.push((name.to_owned(), kind.to_owned()));
        } else if is_set {
            let value = self.expand(scope, &literal, 0);
            let line = self.assignment(name, &value);
            self.case.append(".auto.tfvars", &line);
        }
        format!("var.{name}")
    }

    fn module(&mut self, scope: &mut Scope, name: &str, kind: &str, depth: u8) -> String {
        let file = format!("{}/main.tf", &name[self.case.name.len()..]);
        let mut child = Scope { file, is_child: true, ..Scope::default() };
        let value = self.expand(&mut child, &format!("output_{kind}"), depth);
        self.case.block(&child.file, "output \"result\"", &[format!("value = {value}")]);
        // A second caller may give a variable a different sort of value, such as "true" for true.
        for call in 0..self.rng.u8(1..=2) {
            let mut lines = vec![format!("source = \"./{name}\"")];
            for (variable, kind) in &child.arguments {
                let value = self.expand(scope, &format!("stored_{kind}"), depth.saturating_sub(1));
                lines.push(self.assignment(variable, &value));
            }
            self.case.block(&scope.file, &format!("module \"{name}_{call}\""), &lines);
        }
        format!("module.{name}_0.result")
    }

    /// 0.11 lets a map be written as a block.
    fn assignment(&mut self, name: &str, value: &str) -> String {
        let as_block = value.starts_with('{') && self.rng.u8(..4) == 0;
        format!("{name}{}{value}", if as_block { " " } else { " = " })
    }
}
