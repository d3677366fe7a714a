//! A random module with its callers, and the commands to run on it.
//!
//! `terraform_data` keeps the exact type of its input, so any change of type shows in a plan.

use fastrand::Rng;

const VARIABLES: &str = r#"variable "names" {
  type = list(string)
}

variable "users" {
  type    = list(object({ name = string, size = number }))
  default = [{ name = "zoe", size = 2 }, { name = "al", size = 1 }]
}

variable "zones" {
  type    = map(string)
  default = { west = "w", east = "e" }
}

variable "is_on" {
  type    = bool
  default = true
}

variable "loose" {
  default = 7
}

variable "secret" {
  default   = "hush"
  sensitive = true
}

locals {
  fixed = ["q", "p", "r s"]
  ports = [443, 80]
  tags  = { team = "web", size = var.loose }
}
"#;

const INNER: &str = r#"variable "text" {}

resource "terraform_data" "kept" {
  input = [var.text, file("${path.module}/../../shared/note.txt")]
}

output "id" {
  value = terraform_data.kept.id
}

output "input" {
  value = var.text
}
"#;

const LISTS: [&str; 4] = [r#"["b", "a", "c"]"#, r#"["b", "a", "c"]"#, r#"["x", "$${y}"]"#, "[]"];

/// What a block may be counted by, and the `--key` that it then needs.
const COUNTED: [(&str, Option<&str>); 8] = [
    ("var.names", None),
    ("var.names", None),
    ("local.fixed", None),
    ("local.ports", None),
    ("keys(var.zones)", None),
    ("concat(var.names, [for name in local.fixed : upper(name)])", None),
    ("var.users", Some("each.value.name")),
    ("var.users", Some("\"${each.value.size}-${each.value.name}\"")),
];

pub struct Case {
    pub name: String,
    pub files: Vec<(String, String)>,
    pub commands: Vec<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Repetition {
    Single,
    Counted { list: &'static str, key: Option<&'static str> },
    Keyed,
}

#[derive(Clone)]
struct Block {
    address: String,
    repetition: Repetition,
}

struct Generator {
    rng: Rng,
    blocks: Vec<Block>,
    locals: Vec<String>,
    files: Vec<(String, String)>,
}

impl Case {
    pub fn new(number: usize, rng: Rng) -> Self {
        let mut generator = Generator { rng, blocks: Vec::new(), locals: Vec::new(), files: Vec::new() };
        generator.module();
        generator.callers();
        let commands = generator.commands();
        Self { name: format!("case{number:06}"), files: generator.files, commands }
    }
}

impl Generator {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn file(&mut self, path: &str, text: impl Into<String>) {
        self.files.push((path.to_owned(), text.into()));
    }

    fn module(&mut self) {
        let mut texts = [String::new(), String::new()];
        for number in 0..self.rng.usize(3..6) {
            let file = self.rng.usize(..2);
            if self.rng.u8(..3) == 0 {
                texts[file] +=
                    &format!("locals {{\n  # Step {number}.\n  l{number} = {}\n}}\n\n", self.value(Repetition::Single));
                self.locals.push(format!("local.l{number}"));
            }
            texts[file] += &self.block(number);
        }
        let reads: Vec<String> = self.blocks.clone().iter().map(|block| self.read(block, Repetition::Single)).collect();
        let [main, more] = texts;
        self.file("lib/app/main.tf", main);
        self.file("lib/app/more.tf", more);
        self.file("lib/app/variables.tf", VARIABLES);
        self.file("lib/app/outputs.tf", format!("output \"all\" {{\n  value = [{}]\n}}\n", reads.join(", ")));
        self.file("lib/app/files/greeting.tpl", "Hello, ${name}.");
        self.file("lib/inner/main.tf", INNER);
        self.file("shared/note.txt", "A note.");
    }

    fn callers(&mut self) {
        let mut text = format!("variable \"names\" {{\n  default = {}\n}}\n\n", self.pick(&LISTS));
        for number in 0..self.rng.usize(1..3) {
            let names = if self.rng.bool() { "var.names" } else { self.pick(&LISTS) };
            text += &format!("module \"m{number}\" {{\n  source = \"./lib/app\"\n  names = {names}\n}}\n\n");
            text += &format!("output \"m{number}\" {{\n  value = module.m{number}.all\n}}\n\n");
        }
        self.file("main.tf", text);
    }

    fn block(&mut self, number: usize) -> String {
        let (list, key) = self.pick(&COUNTED);
        let counted = Repetition::Counted { list, key };
        let repetition = if number == 1 {
            counted
        } else {
            self.pick(&[Repetition::Single, Repetition::Single, counted, Repetition::Keyed])
        };
        let mut body = match repetition {
            Repetition::Single => String::new(),
            Repetition::Keyed => "for_each = var.zones\n".to_owned(),
            Repetition::Counted { .. } if self.rng.u8(..4) == 0 => self
                .pick(&["count = var.is_on ? length(@) : 0\n", "count = var.loose == 0 ? 0 : length(@)\n"])
                .replace('@', list),
            Repetition::Counted { .. } => format!("count = length({list})\n"),
        };
        let is_call = self.rng.u8(..5) == 0;
        let values: Vec<String> = (0..self.rng.usize(1..4)).map(|_| self.value(repetition)).collect();
        body += &match is_call {
            true => format!("source = \"../inner\"\ntext = [{}]\n", values.join(", ")),
            false => format!("input = [\n{}, # What it keeps.\n]\n", values.join(",\n")),
        };
        if let Some(earlier) = self.rng.choice(&self.blocks) {
            match self.rng.u8(..30) {
                0..8 => body += &format!("depends_on = [{}]\n", earlier.address),
                // Terraform fails on a trigger that has no instances.
                8 if !is_call
                    && !matches!(earlier.repetition, Repetition::Counted { .. })
                    && earlier.address.starts_with("terraform_data") =>
                {
                    body += &format!("lifecycle {{\nreplace_triggered_by = [{}]\n}}\n", earlier.address);
                }
                _ => {}
            }
        }
        let (header, prefix) =
            if is_call { ("module", "module") } else { ("resource \"terraform_data\"", "terraform_data") };
        self.blocks.push(Block { address: format!("{prefix}.b{number}"), repetition });
        format!("# Block {number}.\n{header} \"b{number}\" {{\n{body}}}\n\n")
    }

    /// An expression for a block that is repeated in this way.
    fn value(&mut self, within: Repetition) -> String {
        match (self.rng.u8(..10), within) {
            (0..4, _) if !self.blocks.is_empty() => {
                let block = self.pick(&self.blocks.clone());
                self.read(&block, within)
            }
            (4, _) if !self.locals.is_empty() => self.pick(&self.locals.clone()),
            (0..8, Repetition::Counted { list, .. }) => {
                let forms = [
                    "@[count.index]",
                    "element(@, count.index)",
                    "count.index",
                    "\"n${count.index + 1}\"",
                    "element(local.fixed, count.index)",
                ];
                self.pick(&forms).replace('@', list)
            }
            (5..8, Repetition::Keyed) => self.pick(&["each.key", "each.value"]).to_owned(),
            _ if self.rng.u8(..30) == 0 => "path.module".to_owned(),
            _ => {
                let forms = [
                    "var.names",
                    "var.users[0].size",
                    "var.loose",
                    "var.secret",
                    "local.fixed",
                    "local.ports[1]",
                    "local.tags",
                    "join(\"-\", local.fixed)",
                    "local.fixed == [\"q\", \"p\", \"r s\"]",
                    "file(\"${path.module}/../../shared/note.txt\")",
                    "templatefile(\"${path.module}/files/greeting.tpl\", { name = var.loose })",
                ];
                self.pick(&forms).to_owned()
            }
        }
    }

    fn read(&mut self, block: &Block, within: Repetition) -> String {
        let forms: &[&str] = match block.repetition {
            Repetition::Single => &["@.id", "@.input", "\"id-${@.id}\"", "@[*].id", "try(@.input[0], null)"],
            Repetition::Counted { .. } if within == block.repetition && self.rng.bool() => &[
                "@[count.index].id",
                "element(@[*].id, count.index)",
                "element(@.*.input, count.index)",
                "@.*.id[count.index]",
            ],
            Repetition::Counted { .. } => &[
                "@[*].id",
                "@.*.id",
                "@[*].input[0]",
                "join(\",\", @[*].id)",
                "length(@)",
                "try(@[1].id, \"none\")",
                "length(@) > 0 ? @.0.id : \"\"",
                "[for position, one in @ : \"${position}${one.id}\"]",
                "try(@[length(@[*].id) - 1].input, null)",
            ],
            Repetition::Keyed if within == Repetition::Keyed => &["@[each.key].id"],
            Repetition::Keyed => &["@[\"west\"].id", "values(@)[*].id", "{ for key, one in @ : key => one.input }"],
        };
        self.pick(forms).replace('@', &block.address)
    }

    /// One command, or two of which the second builds on the first.
    fn commands(&mut self) -> Vec<Vec<String>> {
        let words = |line: &str| line.split(' ').map(str::to_owned).collect::<Vec<_>>();
        let mut blocks = self.blocks.clone();
        self.rng.shuffle(&mut blocks);
        let mut conversions = blocks.iter().filter_map(|block| {
            let Repetition::Counted { key, .. } = block.repetition else { return None };
            Some(words(&format!(
                "for-each lib/app {}{}",
                block.address,
                key.map(|key| format!(" --key {key}")).unwrap_or_default()
            )))
        });
        let into = self.pick(&["lib/app/modules/part", "lib/part", "part"]);
        let extraction = |blocks: &[Block]| {
            let addresses: Vec<&str> = blocks.iter().map(|block| &*block.address).collect();
            words(&format!("extract lib/app {} --into {into}", addresses.join(" ")))
        };
        let (first, rest) = blocks.split_at(self.rng.usize(1..blocks.len()));
        let folders = [
            "lib/app lib/web",
            "lib/app a/b/c/app",
            "lib/inner inner",
            "lib vendor/lib",
            "lib/inner lib/app/inner",
            "lib/app lib/app/v1",
        ];
        match self.rng.u8(..10) {
            0..3 => vec![extraction(first)],
            3 => vec![extraction(first), extraction(&rest[..1])],
            4..7 => conversions.take(self.rng.usize(1..3)).collect(),
            7 => conversions.next().into_iter().chain([extraction(first)]).collect(),
            _ => vec![words(&format!("move {}", self.pick(&folders)))],
        }
    }
}
