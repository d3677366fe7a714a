//! One file: what it is for, and each version of its text that this run has staged.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::ModuleId;
use crate::syntax::literal::BOM;
use crate::syntax::{self, FileId, Grammar, Patch, Span, SyntaxError, Tree};

const MAX_MIB: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Config,
    /// A `.tfvars` file, or an example of one.
    Values,
    Test,
    Migration,
    /// Terragrunt's files, partial backend settings, and any other `.hcl`.
    Settings,
    /// `.terraform-version` or `.tool-versions`.
    VersionPin,
    Template,
    /// Markdown, a script or a CI definition.
    Prose,
}

impl FileKind {
    pub(super) fn of(path: &Path) -> Option<(Self, Grammar)> {
        let name = path.file_name()?.to_string_lossy();
        let ends = |suffixes: &[&str]| suffixes.iter().any(|suffix| name.ends_with(suffix));
        let kind = match &*name {
            ".terraform-version" | ".tool-versions" => Self::VersionPin,
            ".gitlab-ci.yml" | ".travis.yml" | ".envrc" | ".env" | "Makefile" | "Jenkinsfile" | "justfile" => {
                Self::Prose
            }
            super::JOURNAL => Self::Prose,
            // Terraform does not load hidden files.
            _ if name.starts_with('.') && !ends(&[".auto.tfvars"]) => return None,
            _ if ends(&[".tf", ".tofu"]) => Self::Config,
            _ if ends(&[".tf.json", ".tofu.json"]) => return Some((Self::Config, Grammar::JsonBlocks)),
            _ if ends(&[".tfvars", ".tfvars.example", ".tfvars.sample", ".tfvars.dist"]) => Self::Values,
            _ if ends(&[".tfvars.json"]) => return Some((Self::Values, Grammar::JsonValues)),
            _ if ends(&[".tftest.hcl", ".tofutest.hcl"]) => Self::Test,
            _ if ends(&[".migration.hcl"]) && path.parent()?.ends_with("migrations") => Self::Migration,
            _ if ends(&[".hcl", ".backend", ".tfbackend"]) => Self::Settings,
            _ if ends(&[".md", ".sh", ".bash", ".ps1", ".mk", ".py"]) => Self::Prose,
            _ if ends(&[".yml", ".yaml"]) && defines_a_pipeline(path) => Self::Prose,
            _ => return None,
        };
        Some((kind, Grammar::Hcl))
    }
}

fn defines_a_pipeline(path: &Path) -> bool {
    let words = ["workflows", ".circleci", ".buildkite", "pipeline", "buildspec", "cloudbuild", "atlantis", "Taskfile"];
    path.iter().rev().take(2).filter_map(|part| part.to_str()).any(|part| words.iter().any(|word| part.contains(word)))
}

/// Why a file has no tree.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    #[error("it is a link that leads nowhere, or round in a circle")]
    BrokenLink,
    #[error("it is not a regular file")]
    NotRegular,
    #[error("it is larger than {MAX_MIB} MiB")]
    TooLarge,
    #[error("it is UTF-16, and Terraform reads only UTF-8")]
    Utf16,
    #[error("it holds binary data")]
    Binary,
    #[error("line {0} is not UTF-8; it may be Latin-1")]
    NotUtf8(usize),
    #[error("it holds JSON, which Terraform 0.12 and later read only from a `.json` file")]
    Json,
}

impl Fault {
    pub fn span(&self) -> Span {
        if let Self::Syntax(error) = self { error.span } else { Span::at(0) }
    }

    pub fn next_step(&self) -> &'static str {
        match self {
            Self::Syntax(_) => "correct the syntax, then run again",
            Self::Utf16 | Self::NotUtf8(_) => "save it as UTF-8, then run again",
            Self::Json => "add `.json` to its name",
            Self::TooLarge => "split it, or leave it out with `--exclude`",
            Self::Unreadable(_) | Self::BrokenLink | Self::NotRegular | Self::Binary => {
                "mend or remove it, or leave it out with `--exclude`"
            }
        }
    }
}

pub(super) fn read(path: &Path, is_regular: bool) -> Result<Arc<str>, Fault> {
    // Opening a FIFO would block for ever.
    if !is_regular {
        return Err(if path.exists() { Fault::NotRegular } else { Fault::BrokenLink });
    }
    let mut bytes = Vec::with_capacity(1 << 14);
    let read = std::fs::File::open(path).and_then(|file| file.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Fault::Unreadable(error.to_string()))? as u64 > MAX_MIB << 20 {
        return Err(Fault::TooLarge);
    }
    match str::from_utf8(&bytes) {
        _ if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, 1..=255, 0, ..]) => {
            Err(Fault::Utf16)
        }
        _ if memchr::memchr(0, &bytes).is_some() => Err(Fault::Binary),
        Ok(text) => Ok(text.into()),
        Err(error) => Err(Fault::NotUtf8(1 + memchr::memchr_iter(b'\n', &bytes[..error.valid_up_to()]).count())),
    }
}

struct Revision {
    text: Arc<str>,
    tree: OnceLock<Result<Tree, Fault>>,
    /// Whether it has a string that starts with a dot, as the source of a local module does.
    has_relative_path: OnceLock<bool>,
    /// The steps that led here from the revision before.
    patches: Vec<Patch>,
}

pub struct File {
    pub id: FileId,
    /// Absolute, and through no symbolic link.
    pub path: PathBuf,
    pub kind: FileKind,
    pub grammar: Grammar,
    /// The modules that it belongs to: more than one if it is linked into several.
    pub modules: Vec<ModuleId>,
    /// Git ignores it, so its content is never printed.
    pub is_private: bool,
    /// The rules may change it.
    pub is_selected: bool,
    /// Why nothing may change it, if so.
    pub protection: Option<&'static str>,
    /// This run makes it.
    pub is_new: bool,
    original: Revision,
    staged: Vec<Revision>,
}

impl File {
    pub(super) fn new(
        id: FileId,
        path: PathBuf,
        kind: FileKind,
        grammar: Grammar,
        text: Result<Arc<str>, Fault>,
    ) -> Self {
        let (text, tree) = match text {
            Ok(text) => (text, OnceLock::new()),
            Err(fault) => ("".into(), OnceLock::from(Err(fault))),
        };
        // 0.11 told JSON by its content, not by its name.
        let is_json = kind == FileKind::Values && text.trim_start_matches(BOM).trim_start().starts_with('{');
        let grammar = if is_json { Grammar::JsonValues } else { grammar };
        Self {
            id,
            path,
            kind,
            grammar,
            modules: Vec::new(),
            is_private: false,
            is_selected: false,
            protection: None,
            is_new: false,
            original: Revision { text, tree, has_relative_path: OnceLock::new(), patches: Vec::new() },
            staged: Vec::new(),
        }
    }

    fn current(&self) -> &Revision {
        self.staged.last().unwrap_or(&self.original)
    }

    pub fn dir(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Whether it is in the syntax that `terraform fmt` lays out.
    pub fn is_native_code(&self) -> bool {
        self.grammar == Grammar::Hcl && self.kind != FileKind::Prose
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.path.file_name().is_some_and(|own| own == name)
    }

    pub fn text(&self) -> &str {
        &self.current().text
    }

    /// The text that was read.
    pub fn original(&self) -> &str {
        &self.original.text
    }

    pub fn is_changed(&self) -> bool {
        !self.staged.is_empty() && self.text() != self.original()
    }

    /// False only if `word` is certainly not in the file. It spares a parse.
    pub fn may_hold(&self, word: &str) -> bool {
        self.current().tree.get().is_some() || self.mentions(word)
    }

    pub(super) fn has_relative_path(&self) -> bool {
        *self.current().has_relative_path.get_or_init(|| self.mentions("\"."))
    }

    pub fn mentions(&self, word: &str) -> bool {
        memchr::memmem::find(self.text().as_bytes(), word.as_bytes()).is_some()
    }

    pub fn tree(&self) -> Result<&Tree, &Fault> {
        self.current().tree.get_or_init(|| self.parse(self.current().text.clone())).as_ref()
    }

    /// Parses ahead of need, so that it is done in parallel.
    pub fn parse_now(&self) {
        let _ = self.tree();
    }

    /// Why Terraform cannot load it, if so. An example file is never loaded, so it has no fault.
    pub fn fault(&self) -> Option<&Fault> {
        let extension = self.path.extension()?;
        match self.kind {
            FileKind::Values if extension == "tfvars" && self.grammar == Grammar::JsonValues => Some(&Fault::Json),
            FileKind::Values if extension != "tfvars" && extension != "json" => None,
            FileKind::Config | FileKind::Values | FileKind::Test | FileKind::Migration => self.tree().err(),
            _ => None,
        }
    }

    /// Whether reading or an earlier parse failed. This never parses.
    pub fn is_known_to_be_faulty(&self) -> bool {
        self.current().tree.get().is_some_and(Result::is_err)
    }

    /// Parses `text` as a version of this file.
    pub fn parse(&self, text: Arc<str>) -> Result<Tree, Fault> {
        Ok(syntax::parse(self.id, text, self.grammar)?)
    }

    pub fn stage(&mut self, text: Arc<str>, tree: Option<Tree>, patches: Vec<Patch>) {
        // Only the newest tree is kept. An older one is parsed again in the rare case of an undo.
        self.staged.last_mut().unwrap_or(&mut self.original).tree.take();
        self.staged.push(Revision {
            text,
            tree: tree.map(Ok).map(OnceLock::from).unwrap_or_default(),
            has_relative_path: OnceLock::new(),
            patches,
        });
    }

    pub fn undo(&mut self) {
        self.staged.pop();
    }

    /// Where a span of the current text was in the text that was read.
    pub fn to_original(&self, span: Span) -> Span {
        self.staged.iter().flat_map(|revision| &revision.patches).rev().fold(span, |span, patch| patch.backward(span))
    }

    /// Where a span of the text that was read is now.
    pub fn to_current(&self, span: Span) -> Span {
        self.staged.iter().flat_map(|revision| &revision.patches).fold(span, |span, patch| patch.forward(span))
    }
}
