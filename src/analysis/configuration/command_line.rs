//! Values that reach a variable as text: `-var name=...` and `TF_VAR_name`, in Terragrunt's
//! `extra_arguments` and in the scripts and CI files of the tree.

use rustc_hash::FxHashMap;

use crate::analysis::Index;
use crate::analysis::resolve::pattern::HOLE;
use crate::syntax::literal::{continues_identifier, identifier_len, is_identifier};
use crate::syntax::{Node, Place, Span, layout};
use crate::workspace::{File, FileKind, ModuleId, Workspace};

const PREFIX: &str = "TF_VAR_";

#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    /// Where the variable's name is written.
    pub place: Place,
    /// The value, if it is constant.
    pub text: Option<String>,
    /// It is given by `-var`, not by the environment.
    pub is_argument: bool,
}

impl Setting {
    /// `name=value`, which the expression `written` gives. `None` if the name is not written there.
    pub(super) fn of_argument(setting: &str, written: Node) -> Option<Self> {
        let (name, value) = setting.split_once('=').filter(|(name, _)| is_identifier(name))?;
        let text = written.text();
        let mut starts = text.match_indices(name).map(|(start, _)| start);
        let start = starts.find(|&start| {
            !text[..start].ends_with(continues_identifier) && text[start + name.len()..].starts_with('=')
        })?;
        Some(Self { is_argument: true, ..Self::new(name, written.place(), start, value) })
    }

    /// An entry of `env_vars`, whose value has the patterns `values`.
    pub(super) fn of_environment(entry: Node, values: &[String]) -> Option<Self> {
        let key = Place { span: entry.key().name_span(), ..entry.place() };
        Some(Self::new(entry.name().strip_prefix(PREFIX)?, key, PREFIX.len(), &values.join(HOLE)))
    }

    fn new(name: &str, within: Place, offset: usize, value: &str) -> Self {
        let start = within.span.start() + offset;
        let place = Place { file: within.file, span: Span::new(start, start + name.len()) };
        Self {
            name: name.to_owned(),
            place,
            text: (!value.contains(HOLE)).then(|| value.to_owned()),
            is_argument: false,
        }
    }
}

/// The settings in scripts and CI files, by name.
#[derive(Default)]
pub struct Scripts(FxHashMap<String, Vec<Setting>>);

impl Scripts {
    /// Reads the scripts that set variables. It is for the commands that ask for [`Index::command_line_values`].
    pub fn read(workspace: &mut Workspace) {
        let is_script = |path: &std::path::Path, kind| kind == FileKind::Prose && !is_document(path);
        workspace.read_unread(is_script, |text, _| text.contains(PREFIX) || text.contains("-var"));
    }

    pub(in crate::analysis) fn find(workspace: &Workspace) -> Self {
        let mut scripts = Self::default();
        for file in workspace.files_of(FileKind::Prose).filter(|file| !is_document(&file.path)) {
            for setting in settings_in(file) {
                scripts.0.entry(setting.name.clone()).or_default().push(setting);
            }
        }
        scripts
    }

    pub fn named(&self, name: &str) -> &[Setting] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }
}

pub(in crate::analysis) fn is_document(path: &std::path::Path) -> bool {
    path.extension().is_some_and(|extension| extension == "md")
}

fn settings_in(file: &File) -> Vec<Setting> {
    let text = file.text();
    let mut settings = Vec::new();
    for (at, marker) in text.match_indices(PREFIX).chain(text.match_indices("-var")) {
        let (before, after) = (&text[layout::line_start(text, at)..at], &text[at + marker.len()..]);
        let rest = if marker == PREFIX { after } else { after.trim_start_matches([' ', '=', '"', '\'', ',']) };
        let name = &rest[..identifier_len(rest)];
        let is_marker = marker == PREFIX || rest.len() < after.len();
        if !is_marker || name.is_empty() || before.trim_start().starts_with('#') || before.ends_with(['$', '{']) {
            continue;
        }
        let start = text.len() - rest.len();
        let line = &text[start + name.len()..layout::line_end(text, start)];
        let Some(value) = line.trim_start_matches(['"', '\'', ' ', '?']).strip_prefix(['=', ':']) else { continue };
        let value = value.trim_start_matches(['=', ' ']);
        let value = match value.chars().next() {
            Some(quote @ ('"' | '\'')) => value[1..].split(quote).next(),
            _ => value.split([' ', '"', '\'', ';']).next(),
        };
        let constant =
            value.filter(|value| !value.is_empty() && !value.contains(['$', '`', '\\', '{', '[', '|', '>', '%']));
        let setting = Setting::new(name, Place::start_of(file.id), start, constant.unwrap_or(HOLE));
        settings.push(Setting { is_argument: marker != PREFIX, ..setting });
    }
    settings.sort_by_key(|setting| setting.place);
    settings
}

impl Index<'_> {
    /// The `-var` and `TF_VAR_` settings that may reach a variable. A script may be for any root module.
    pub fn command_line_values(&self, module: ModuleId, name: &str) -> Vec<&Setting> {
        let of_units =
            self.units().running(module).flat_map(|unit| &unit.settings).filter(|setting| setting.name == name);
        let of_scripts = self.scripts().named(name);
        of_units.chain(if of_scripts.is_empty() || !self.is_root(module) { &[] } else { of_scripts }).collect()
    }
}
