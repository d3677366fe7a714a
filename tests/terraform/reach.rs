//! Random trees that mix the ways to call a module and to give it values. After a random rename, and
//! then types, each root must print the same outputs, unless the rename was refused.
//!
//! `CASES` and `SEED` choose the trees.

use std::env;

use fastrand::Rng;

use crate::support::Tree;
use crate::tools::{APPLY, Tool};

const WAYS: &str = include_str!("reach.ways");
const MODULES: [&str; 2] = ["net", "db"];
const VALUES: [&str; 5] = ["3", "\"3\"", "\"03\"", "\"big\"", "1.50"];
const RENAMES: [(&str, &str); 7] = [
    ("variable", "size"),
    ("variable", "name"),
    ("variable", "size"),
    ("output", "id"),
    ("output", "name"),
    ("local", "label"),
    ("resource", "terraform_data.box"),
];

const MODULE: &str = r#"variable "size" { default = @VALUE }
variable "name" { default = "@MOD" }
locals { label = "size=${var.size};name=${var.name};" }
resource "terraform_data" "box" { input = "@MOD" }
output "id" { value = "@MOD-${var.size}" }
output "name" { value = upper(var.name) }
output "report" { value = local.label }
"#;

struct Case {
    files: Vec<(String, String)>,
    /// Each a tool and a folder.
    runs: Vec<(String, String)>,
    rename: [String; 3],
}

impl Case {
    fn random(random: &mut Rng) -> Self {
        let mut files = Vec::new();
        for module in MODULES {
            let text = MODULE.replace("@MOD", module).replace("@VALUE", VALUES[random.usize(..VALUES.len())]);
            files.push((format!("mods/{module}/main.tf"), text));
        }
        let ways: Vec<&str> = WAYS.split("\n=== ").skip(1).collect();
        let mut runs = Vec::new();
        for number in 0..random.usize(1..=3) {
            let module = usize::from(random.u8(..4) == 0);
            let way = ways[random.usize(..ways.len())]
                .replace("@N", &number.to_string())
                .replace("@MOD", MODULES[module])
                .replace("@OTHER", MODULES[1 - module])
                .replace("@VAR", ["size", "name"][random.usize(..2)])
                .replace("@OUT", ["id", "name"][random.usize(..2)])
                .replace("@VALUE", VALUES[random.usize(..VALUES.len())]);
            let owned = |(a, b): (&str, &str)| (a.to_owned(), b.to_owned());
            let mut parts = way.split("\n--- ");
            runs.extend(parts.next().unwrap().split(", ").map(|run| owned(run.split_once(' ').unwrap())));
            files.extend(parts.map(|file| owned(format!("{file}\n").split_once('\n').unwrap())));
        }
        let (kind, name) = RENAMES[random.usize(..RENAMES.len())];
        let folder = if random.u8(..5) == 0 { "mods/*" } else { "mods/net" };
        Self { files, runs, rename: [kind, folder, name].map(str::to_owned) }
    }

    fn tree(&self) -> Tree {
        Tree::new(&self.files.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>())
    }

    /// What each run prints, but for the outputs that may be renamed.
    fn outputs(&self, tree: &Tree) -> Result<Vec<String>, String> {
        let mut printed = Vec::new();
        for (tool, folder) in &self.runs {
            let run = match &**tool {
                "terragrunt" => Tool::Terragrunt.at(tree, folder).run(APPLY),
                "stack" => Tool::Terragrunt.at(tree, folder).run(&["stack", "run", "apply", "--tf-forward-stdout"]),
                "tofu" => Tool::OpenTofu.at(tree, folder).get().run(APPLY),
                "test" => Tool::Terraform.at(tree, folder).run(&["test"]),
                _ => Tool::Terraform.at(tree, folder).get().run(APPLY),
            };
            let (_, outputs) = run.stdout.rsplit_once("Outputs:").unwrap_or_default();
            if run.code != Some(0) || outputs.is_empty() && tool != "test" {
                return Err(format!("{tool} fails in {folder}: {}{}", run.stdout, run.stderr));
            }
            // Terragrunt would copy the state of a run in the module itself, and ask what to do with it.
            if folder.starts_with("mods/") {
                _ = std::fs::remove_file(tree.root().join(folder).join("terraform.tfstate"));
            }
            // Terragrunt may put its time and name before each line, and end with how long it took.
            let lines = outputs.lines().take_while(|line| !line.contains("Run Summary"));
            let lines = lines.map(|line| line.rsplit("terraform: ").next().unwrap());
            let is_renamable = |line: &&str| ["id =", "name =", "renamed ="].iter().any(|name| line.starts_with(name));
            printed.extend(lines.filter(|line| !is_renamable(line)).map(str::to_owned));
        }
        Ok(printed)
    }

    /// Whether the rename was made.
    fn check(&self) -> Result<bool, String> {
        let (tree, [kind, folder, name]) = (self.tree(), &self.rename);
        let renamed = tree.tfmigrate(&["rename", kind, folder, name, "renamed", "--yes"]);
        let typed = tree.tfmigrate(&["apply", "--yes", "--only", "types", "--from", "0.12"]);
        if renamed.code > Some(1) || typed.code != Some(0) || renamed.stderr.contains("a bug") {
            return Err(format!("{renamed:?}\n{typed:?}"));
        }
        let (before, after) = (self.outputs(&self.tree())?, self.outputs(&tree)?);
        if before == after {
            Ok(renamed.code == Some(0))
        } else {
            Err(format!("before: {before:#?}\nafter: {after:#?}"))
        }
    }
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn a_rename_and_types_change_no_output() {
    let setting = |name, default| env::var(name).map_or(default, |value: String| value.parse().unwrap());
    let (count, seed) = (setting("CASES", 16), setting("SEED", 1));
    let mut random = Rng::with_seed(seed);
    let (mut made, mut faults) = (0, Vec::new());
    for number in 0..count {
        let case = Case::random(&mut random);
        match case.check() {
            Ok(is_made) => made += u64::from(is_made),
            Err(fault) => faults.push(format!("case {number}: rename {:?}\n{:#?}\n{fault}", case.rename, case.files)),
        }
    }
    println!("{made} of {count} renames were made, and the rest refused");
    assert!(faults.is_empty(), "{} faults with SEED={seed}\n{}", faults.len(), faults.join("\n\n"));
    assert!(made * 4 >= count * 3, "only {made} of {count} renames were made");
}
