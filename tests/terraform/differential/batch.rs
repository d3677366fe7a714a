//! Many independent cases in one root module, since starting Terraform costs more than evaluating a case.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs, mem};

use fastrand::Rng;
use serde_json::{Map, Value};

use crate::support::{Run, Snapshot, Tree};
use crate::tools::Tool;

/// Terraform's time grows faster than the size of a module.
const BATCH_SIZE: usize = 100;

/// Every file and every root-level name of a case starts with the case's name, which is how a message or an
/// output is traced back to it.
pub struct Case {
    pub name: String,
    /// What it adds to the command line of `plan` and `apply`.
    pub arguments: Vec<String>,
    files: BTreeMap<String, String>,
}

impl Case {
    /// Appends to the file whose path is the case's name followed by `suffix`.
    pub fn append(&mut self, suffix: &str, text: &str) {
        writeln!(self.files.entry(format!("{}{suffix}", self.name)).or_default(), "{text}").unwrap();
    }

    /// Appends a block, leaving out those of its lines that are empty.
    pub fn block(&mut self, suffix: &str, header: &str, lines: &[impl AsRef<str>]) {
        let lines = lines.iter().map(AsRef::as_ref).filter(|line| !line.is_empty());
        let body = lines.fold(String::new(), |body, line| body + "  " + line + "\n");
        self.append(suffix, &format!("{header} {{\n{body}}}"));
    }

    /// Adds a root output.
    pub fn output(&mut self, name: &str, value: &str) {
        self.block(".tf", &format!("output \"{}_{name}\"", self.name), &[format!("value = {value}")]);
    }
}

pub struct Batch {
    pub tree: Tree,
    cases: Vec<Case>,
    original: Snapshot,
    rejected: Vec<String>,
    faults: Vec<String>,
}

/// Generates the cases, gives them to `compare` a batch at a time, and fails with every fault that it found.
pub fn run(default_cases: usize, generate: impl Fn(&mut Case, Rng), mut compare: impl FnMut(&mut Batch)) {
    let setting = |name, default| env::var(name).map_or(default, |text| text.parse().expect(name));
    let (count, seed) = (setting("CASES", default_cases), setting("SEED", 1));
    let mut seeds = Rng::with_seed(seed as u64);
    let mut cases = (0..count).map(|number| {
        let mut case = Case { name: format!("case{number:06}"), arguments: Vec::new(), files: BTreeMap::new() };
        generate(&mut case, Rng::with_seed(seeds.u64(..)));
        case
    });
    let (mut rejected, mut faults) = (Vec::new(), 0);
    for _ in 0..count.div_ceil(BATCH_SIZE) {
        let mut batch = Batch::new(cases.by_ref().take(BATCH_SIZE).collect());
        compare(&mut batch);
        batch.faults.iter().for_each(|fault| println!("{fault}"));
        faults += batch.faults.len();
        rejected.append(&mut batch.rejected);
    }
    println!("SEED={seed} CASES={count}: {} invalid as generated, {faults} faults", rejected.len());
    assert!(rejected.len() * 5 <= count, "too few cases are valid:\n{}", rejected.join("\n"));
    assert_eq!(faults, 0, "the faults are printed above");
}

impl Batch {
    fn new(cases: Vec<Case>) -> Self {
        let tree = Tree::new(&[]);
        cases.iter().flat_map(|case| &case.files).for_each(|(path, text)| tree.write(path, text));
        Self { tree, cases, original: Snapshot::new(), rejected: Vec::new(), faults: Vec::new() }
    }

    /// Runs a command on the original code, and drops the cases that it rejects.
    pub fn before(&mut self, tool: Tool, command: &[&str]) {
        while let Err(errors) = self.attempt(tool, command) {
            for (name, error) in errors {
                self.remove(&name);
                self.rejected.push(error);
            }
        }
    }

    /// Runs a command on the migrated code, where a case that it rejects is a fault.
    pub fn after(&mut self, tool: Tool, command: &[&str]) -> Run {
        loop {
            match self.attempt(tool, command) {
                Ok(run) => return run,
                Err(errors) => errors.iter().for_each(|(name, error)| self.blame(name, error)),
            }
        }
    }

    /// The run, or the name and first error of each case that it failed on.
    fn attempt(&self, tool: Tool, command: &[&str]) -> Result<Run, Vec<(String, String)>> {
        let mut arguments = command.to_vec();
        if matches!(command[0], "plan" | "apply") {
            arguments.extend(self.cases.iter().flat_map(|case| &case.arguments).map(String::as_str));
        }
        let run = tool.at(&self.tree, ".").run(&arguments);
        if run.code == Some(0) || (run.code == Some(2) && command[0] == "plan") {
            return Ok(run);
        }
        let error_of = |case: &Case| {
            let mut errors = run.stderr.split("Error: ").flat_map(|error| error.split("\t* "));
            Some((case.name.clone(), errors.find(|error| error.contains(&case.name))?.trim().to_owned()))
        };
        let errors: Vec<_> = self.cases.iter().filter_map(error_of).collect();
        assert!(!errors.is_empty(), "{command:?} failed without naming a case:\n{}", run.stderr);
        Err(errors)
    }

    /// Runs tfmigrate, and then again to see that nothing is left to change.
    pub fn migrate(&mut self, arguments: &[&str]) {
        self.original = self.tree.snapshot();
        let [first, second] = [(); 2].map(|()| {
            let run = self.tree.tfmigrate(arguments);
            assert!(matches!(run.code, Some(0 | 1)), "{}", run.stderr);
            let migrated = self.tree.snapshot();
            assert!(migrated != self.original, "nothing was migrated:\n{}", run.stderr);
            migrated
        });
        for (path, bytes) in first.iter().filter(|(path, bytes)| second.get(*path) != Some(bytes)) {
            let text = String::from_utf8_lossy(bytes);
            self.blame(&path.to_string_lossy(), &format!("a second run changed what the first wrote:\n{text}"));
        }
    }

    /// Runs each command once. None may leave anything for a person.
    pub fn change<const N: usize>(&mut self, commands: impl IntoIterator<Item = [&'static str; N]>) {
        self.original = self.tree.snapshot();
        for command in commands {
            self.tree.tfmigrate(&command).exits(0);
        }
        assert!(self.tree.snapshot() != self.original, "nothing was changed");
    }

    /// How often `text` occurs in the cases' files as they are now.
    pub fn occurrences(&self, text: &str) -> usize {
        let paths = self.cases.iter().flat_map(|case| case.files.keys());
        paths.map(|path| self.tree.read(path).matches(text).count()).sum()
    }

    /// Blames each case with an output that current Terraform does not give the `same` as `old`.
    pub fn compare_outputs(&mut self, old: &Map<String, Value>, same: impl Fn(&Value, &Value) -> bool) {
        assert!(!old.is_empty(), "there are no outputs to compare");
        let new = Tool::Terraform.at(&self.tree, ".").outputs();
        for name in old.keys().chain(new.keys()) {
            let [old, new] = [old, &new].map(|outputs| outputs.get(name).unwrap_or(&Value::Null));
            if !same(old, new) {
                self.blame(name, &format!("output {name}\n  was {old}\n  is  {new}"));
            }
        }
    }

    /// Records a fault for each case that `mention` names, and takes that case out of the batch.
    pub fn blame(&mut self, mention: &str, reason: &str) {
        while let Some(case) = self.cases.iter().find(|case| mention.contains(&case.name)) {
            let mut fault = format!("=== {} {}\n{reason}\n", case.name, case.arguments.join(" "));
            for path in case.files.keys() {
                let old = String::from_utf8_lossy(&self.original[Path::new(path)]);
                write!(fault, "--- {path}\n{old}--- became\n{}", self.tree.read(path)).unwrap();
            }
            self.faults.push(fault);
            self.remove(&case.name.clone());
        }
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    fn remove(&mut self, name: &str) {
        let (removed, kept): (Vec<_>, _) = mem::take(&mut self.cases).into_iter().partition(|case| case.name == name);
        self.cases = kept;
        for path in removed.iter().flat_map(|case| case.files.keys()) {
            fs::remove_file(self.tree.root().join(path)).unwrap();
        }
    }
}
