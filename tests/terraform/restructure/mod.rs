//! Applies random modules, restructures each at random, and expects a plan with nothing but moves.
//!
//! `CASES` sets how many are generated and `SEED` which. A case depends only on the seed and its number.

mod generate;

use std::collections::BTreeSet;
use std::env;

use fastrand::Rng;
use generate::Case;

use crate::support::{Run, TFMIGRATE, Tree};
use crate::tools::Tool;

/// Terraform runs all the cases of a batch at once, each as a module.
const BATCH_SIZE: usize = 25;

#[derive(Default)]
struct Tally {
    commands: usize,
    refused_cases: usize,
    faults: BTreeSet<String>,
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn restructuring_plans_only_moves() {
    let setting = |name, default| env::var(name).map_or(default, |text| text.parse().expect(name));
    let (count, seed) = (setting("CASES", BATCH_SIZE), setting("SEED", 1));
    let mut seeds = Rng::with_seed(seed as u64);
    let cases: Vec<Case> = (0..count).map(|number| Case::new(number, Rng::with_seed(seeds.u64(..)))).collect();
    let mut tally = Tally::default();
    cases.chunks(BATCH_SIZE).for_each(|batch| run(batch, &mut tally));
    let Tally { commands, refused_cases, faults } = tally;
    println!("SEED={seed} CASES={count}: {commands} commands, {refused_cases} cases refused, {} faults", faults.len());
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
    assert!(refused_cases * 5 <= count, "too many are refused");
}

fn run(batch: &[Case], tally: &mut Tally) {
    let (tree, mut root) = (Tree::new(&[]), String::new());
    for Case { name, files, .. } in batch {
        files.iter().for_each(|(path, text)| tree.write(format!("{name}/{path}"), text));
        root += &format!("module \"{name}\" {{\n  source = \"./{name}\"\n}}\n\n");
        root += &format!("output \"{name}\" {{\n  value     = module.{name}\n  sensitive = true\n}}\n\n");
    }
    tree.write("main.tf", root);
    let terraform = Tool::Terraform.at(&tree, ".");
    terraform.run(&["fmt", "-recursive"]).exits(0);
    terraform.get().apply();

    for case in batch {
        let mut is_refused = false;
        for command in &case.commands {
            let mut tfmigrate = tree.command(TFMIGRATE);
            let run = Run::of(tfmigrate.current_dir(tree.root().join(&case.name)).args(command).arg("--yes"));
            let report = format!("{}: {}\n{}", case.name, command.join(" "), run.stderr);
            tally.commands += 1;
            match run.code {
                Some(0) => continue,
                Some(1) if run.stderr.contains("cannot ") && !run.stderr.contains("bug") => {
                    println!("refused: {report}")
                }
                _ => _ = tally.faults.insert(report),
            }
            is_refused = true;
            break;
        }
        tally.refused_cases += usize::from(is_refused);
    }

    let unformatted = terraform.run(&["fmt", "-recursive", "-check", "-diff"]);
    tally.faults.extend((unformatted.code != Some(0)).then_some(unformatted.stdout + &unformatted.stderr));
    let planned = terraform.get().run(&["plan", "-input=false", "-out=plan"]);
    if planned.code != Some(0) {
        tally.faults.insert(planned.stderr);
        return;
    }
    let plan = terraform.json(&["show", "-json", "plan"]);
    let resources = plan["resource_changes"].as_array().unwrap().iter();
    let resources = resources.map(|resource| (resource["address"].as_str().unwrap(), &resource["change"]));
    let outputs = plan["output_changes"].as_object().unwrap().iter().map(|(name, change)| (&**name, change));
    for (address, change) in resources.chain(outputs).filter(|(_, change)| change["actions"][0] != "no-op") {
        tally.faults.insert(format!("{address}: {change}"));
    }
}
