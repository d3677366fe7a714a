//! The paths in strings of HCL and JSON.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Mover;
use super::habits::summit;
use super::shift::Spelling;
use super::usage::Drift;
use crate::analysis::Site;
use crate::analysis::resolve::Frame;
use crate::analysis::resolve::pattern::HOLE;
use crate::rules::restructure::{is_opened, listed_in, path_attribute};
use crate::syntax::{Edit, FileId, Kind, Node, Role, Span, literal};
use crate::workspace::{FileKind, ModuleId, is_local, normalize};

/// One of the ways in which a file is evaluated.
pub struct Context<'a> {
    pub module: ModuleId,
    pub frame: Frame<'a>,
    /// Where a `source` starts.
    pub home: PathBuf,
    /// Where other relative paths start.
    pub working_dirs: Vec<PathBuf>,
}

/// The constant text of a path.
struct Written<'a> {
    string: Node<'a>,
    span: Span,
    text: String,
    /// More follows, which is computed.
    is_open: bool,
    spelling: Spelling,
}

/// What the place of a string says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    Source,
    /// Another path from the file's own module or unit.
    Setting,
    /// A path from where Terraform runs.
    File,
    Unknown,
}

impl Position {
    fn of(string: Node) -> Self {
        let outer =
            string.ancestors().take_while(|outer| outer.peel() == string || outer.kind() == Kind::Interpolation).last();
        if outer.is_some_and(is_opened) || is_read_by_terragrunt(string) {
            return Self::File;
        }
        let Some(argument) = listed_in(string) else { return Self::Unknown };
        let (top, owner) = (argument.top_level(), argument.owner());
        let is_local_state = || match owner.name() {
            "config" => owner.owner().string_of("backend").is_some_and(|backend| backend == "local"),
            name => {
                name == "local" && owner.owner().name() == "backend"
                    || name == "backend" && owner.label_name(0) == "local"
            }
        };
        match (top.name(), argument.name()) {
            ("module" | "terraform" | "unit" | "stack" | "component" | "mock_provider", "source") if owner == top => {
                Self::Source
            }
            ("run", "source") if owner.name() == "module" => Self::Source,
            ("dependency", "config_path") | ("dependencies", "paths") | ("include", "path") => Self::Setting,
            (_, "path" | "workspace_dir") if is_local_state() => Self::File,
            _ => Self::Unknown,
        }
    }
}

pub fn is_read_by_terragrunt(path: Node) -> bool {
    let call = path.parent();
    ["read_terragrunt_config", "read_tfvars_file", "sops_decrypt_file"].iter().any(|name| call.calls(name))
        && call.arguments().next() == Some(path)
}

impl<'a> Mover<'_, '_, 'a> {
    pub(super) fn mend_modules(&mut self, modules: &[ModuleId]) {
        let (index, workspace) = (self.index, self.index.workspace);
        let dir = |module| workspace.module(module).dir.clone();
        let mut files: Vec<FileId> =
            modules.iter().flat_map(|&module| &workspace.module(module).members).map(|member| member.file).collect();
        files.extend(workspace.files_of(FileKind::Test).map(|file| file.id));
        files.sort_unstable();
        files.dedup();
        files.retain(|&file| workspace.file(file).kind != FileKind::Settings);
        files.par_iter().for_each(|&file| workspace.file(file).parse_now());
        let mut roots = FxHashMap::default();
        for file in files.into_iter().map(|file| workspace.file(file)) {
            let Ok(tree) = file.tree() else { continue };
            let mut owners = file.modules.clone();
            owners.retain(|&module| file.modules.len() == 1 || !index.only_keeps(module, file));
            let mut contexts = Vec::new();
            for module in owners {
                let roots: &Vec<ModuleId> = roots.entry(module).or_insert_with(|| index.roots_of(module));
                let working_dirs = if file.kind == FileKind::Config {
                    roots.iter().copied().map(dir).collect()
                } else {
                    vec![dir(module)]
                };
                contexts.push(Context { module, frame: Frame::Module(module), home: dir(module), working_dirs });
            }
            for node in tree.root().descendants() {
                self.mend_string(node, &contexts);
                contexts.iter().for_each(|context| self.check_path_attribute(node, context));
            }
        }
    }

    fn check_path_attribute(&mut self, node: Node<'a>, context: &Context<'a>) {
        let shift = self.shift;
        let (folders, is_changed): (&[PathBuf], bool) = match path_attribute(node) {
            Some("module") => (
                std::slice::from_ref(&context.home),
                context.working_dirs.iter().any(|root| shift.separates(root, &context.home)),
            ),
            Some("root") => (&context.working_dirs, false),
            Some("cwd") => (&context.working_dirs, context.working_dirs.iter().any(|root| shift.moves(root))),
            _ => return,
        };
        self.check_usage(Site::new(context.module, node), Drift::of_folders(shift, folders, is_changed));
    }

    pub(super) fn mend_string(&mut self, node: Node<'a>, contexts: &[Context<'a>]) {
        let is_text = matches!(node.kind(), Kind::String | Kind::Template | Kind::Heredoc);
        if !is_text || node.role() == Role::Key || node.parent().name() == "description" || contexts.is_empty() {
            return;
        }
        if node.kind() != Kind::Heredoc {
            self.mend_start(node, contexts);
        }
        for part in node.children().filter(|part| part.kind() == Kind::Interpolation) {
            self.mend_after(part, contexts);
        }
    }

    /// A path with which a string begins.
    fn mend_start(&mut self, string: Node<'a>, contexts: &[Context<'a>]) {
        let (span, is_open) = match string.children().next() {
            None => (string.name_span(), false),
            Some(first) if first.kind() == Kind::Text => (first.span(), first.later_siblings().next().is_some()),
            Some(_) => return,
        };
        let (text, position) = (literal::decode(span.of(string.tree().text())), Position::of(string));
        if position == Position::Unknown && !text.contains(['/', '\\']) {
            return;
        }
        let text = text.replace('\\', "/");
        let workspace = self.index.workspace;
        let is_terragrunt = matches!(contexts[0].frame, Frame::Terragrunt(_));
        let starts = |context: &Context| match position {
            Position::Source | Position::Setting => vec![context.home.clone()],
            _ if is_terragrunt && is_opened(string) => vec![workspace.file(string.file()).dir().to_owned()],
            _ => context.working_dirs.clone(),
        };
        let mut bases: Vec<PathBuf> = contexts.iter().flat_map(starts).collect();
        let is_dotted = text.starts_with('.') && is_local(&text);
        let known = if is_open { folder_part(&text) } else { &text };
        let is_there = |base: &PathBuf| !known.is_empty() && base.join(known).exists();
        match position {
            // Terragrunt and 0.11 take a bare folder. Anything else that is bare is an address.
            Position::Source if !is_local(&text) => {
                bases.retain(|base| is_there(base) && string.owner().entry("version").is_none())
            }
            Position::Unknown if text.contains(['\n', ':']) || text.trim_matches(['/', '.']).is_empty() && !is_open => {
                return;
            }
            Position::Unknown if !is_dotted => {
                bases.retain(|base| self.shift.moves(&base.join(known)) && !self.shift.moves(base) && is_there(base))
            }
            // What is not there yet may be written there by a run.
            Position::Unknown if text.starts_with("../") && !text.contains(' ') => {}
            Position::Unknown => bases.retain(is_there),
            _ => {}
        }
        let spelling = if position == Position::Source && is_dotted { Spelling::Dotted } else { Spelling::Plain };
        let mut written = Written { string, span, text, is_open, spelling };
        let Some(mut new) = self.respelled(&written, &bases) else { return };
        if position == Position::Source && !is_open {
            new = self.through_mirror(&written.text, &bases[0]).unwrap_or(new);
        }
        if new == written.text {
            return;
        }
        // A source that must take a new way has no manner of its own to keep.
        let dir = self.shift.apply(&bases[0]);
        let is_new_way = summit(&dir, &new) != self.shift.apply(&summit(&bases[0], &written.text));
        if spelling == Spelling::Dotted && is_new_way && !is_open && !is_terragrunt {
            new = self.habits.respell(contexts[0].module, &dir, &new).unwrap_or(new);
        }
        if position != Position::Source && position != Position::Setting {
            let drift = Drift { is_relative: true, ..Drift::CHANGED };
            let sites = contexts.iter().map(|context| Site::new(context.module, string));
            // A bare `modules/net` that is kept as a value is a label, and not a way to a file.
            if !is_dotted
                && position == Position::Unknown
                && sites.clone().any(|site| !self.is_only_opened(site, drift))
            {
                return;
            }
            sites.for_each(|site| self.check_usage(site, drift));
        }
        written.text = new;
        self.write(written);
    }

    /// The path after an interpolation that gives a folder, as in `"${path.module}/files/a"`.
    fn mend_after(&mut self, anchor: Node<'a>, contexts: &[Context<'a>]) {
        let string = anchor.parent();
        let mut bases = Vec::new();
        for context in contexts {
            let is_way =
                ["get_path_to_repo_root", "path_relative_from_include"].iter().any(|name| anchor.value().calls(name));
            let folders = self.index.possible().texts(&context.frame, anchor.value());
            let known =
                folders.iter().filter(|folder| !folder.contains(HOLE) && (is_way || Path::new(folder).has_root()));
            bases.extend(known.map(|folder| normalize(&context.home.join(folder))));
        }
        let Some(rest) = anchor.later_siblings().next() else {
            let is_whole = !bases.is_empty() && string.wrapped().is_some();
            self.anchored.extend(is_whole.then_some(string));
            return self.settled.extend(is_whole.then_some(string));
        };
        let Some(whole) = rest.text().strip_prefix('/').filter(|_| rest.kind() == Kind::Text && !bases.is_empty())
        else {
            return;
        };
        // In a command, the path ends where the word does.
        let is_all_path = Position::of(string) != Position::Unknown || bases[0].join(whole).exists();
        let word = if is_all_path {
            whole
        } else {
            whole.split(|c: char| c.is_whitespace() || "\\\"';|&)".contains(c)).next().unwrap_or(whole)
        };
        let start = rest.span().start() + 1;
        let is_open = word.len() == whole.len() && rest.later_siblings().next().is_some();
        // With a `.` for the anchor, a `//` right after it reads like any other.
        let text = if word.starts_with('/') { format!("./{word}") } else { word.to_owned() };
        let mut written =
            Written { string, span: Span::new(start, start + word.len()), text, is_open, spelling: Spelling::Plain };
        if let Some(new) = self.respelled(&written, &bases).filter(|new| *new != written.text) {
            contexts.iter().for_each(|context| self.check_usage(Site::new(context.module, string), Drift::CHANGED));
            written.text = new.strip_prefix("./").filter(|_| word.starts_with('/')).unwrap_or(&new).to_owned();
            self.write(written);
        }
    }

    /// The text that is right from each of `bases`. `None` if there is no base, or no such text.
    fn respelled(&mut self, written: &Written<'a>, bases: &[PathBuf]) -> Option<String> {
        let (shift, string) = (self.shift, written.string);
        let known = if written.is_open { folder_part(&written.text) } else { &written.text };
        let rest = &written.text[known.len()..];
        let respell = |base: &PathBuf| shift.respell(base, known, written.spelling) + rest;
        let new = respell(bases.first()?);
        if bases.iter().any(|base| respell(base) != new) {
            let reason = "several folders share this path, and would each need another";
            self.change.refuse(reason, string.place(), "move them together, or give each its own copy of the file");
            return None;
        }
        self.anchored.insert(string);
        for base in bases {
            let target = normalize(&base.join(known));
            if shift.moves(&target) {
                self.entered.insert(target);
            } else if written.is_open {
                if !known.is_empty()
                    && shift.from.parent() == Some(&target)
                    && self.folder_name().starts_with(rest)
                    && Position::of(string) != Position::Source
                {
                    let help = "write out the paths that it stands for";
                    self.change.refuse_unless_unrelated("this may lead into the folder", string.place(), help);
                }
                continue;
            }
            self.settled.insert(string);
        }
        Some(new)
    }

    /// A source such as `./checkout/modules/net` is for a copy of the tree, which will have the new path too.
    fn through_mirror(&self, source: &str, base: &Path) -> Option<String> {
        let workspace = self.index.workspace;
        let module = self.index.source_edge(base, source, false).known().filter(|_| !base.join(source).exists())?;
        let dir = &workspace.module(module).dir;
        let [old, new] = [dir.clone(), self.shift.apply(dir)].map(|dir| workspace.relative(&dir));
        let (mirror, ending) = source.rsplit_once(&old)?;
        let mirror = self.shift.respell(base, mirror, Spelling::Dotted);
        Some(format!("{mirror}{new}{ending}"))
    }

    fn write(&mut self, Written { string, span, text, .. }: Written) {
        let text = if string.kind() == Kind::Heredoc { literal::escape_markers(&text) } else { literal::escape(&text) };
        self.change.edits.push((string.file(), Edit::replace(span, text)));
    }
}

/// Up to the last `/`.
pub fn folder_part(text: &str) -> &str {
    &text[..text.rfind('/').map_or(0, |slash| slash + 1)]
}
