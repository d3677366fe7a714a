//! The built-in functions that paths, keys and inputs are made with.

use std::path::{Path, PathBuf};

use super::pattern::{self, HOLE};
use super::{Frame, Resolver, Term, concatenated, unknown};
use crate::syntax::format_string::{Piece, pieces};
use crate::syntax::{Grammar, Kind, Node};
use crate::workspace::{FileKind, with_slashes};

impl<'a> Resolver<'_, 'a> {
    /// `None` for a call that cannot be followed.
    pub(super) fn call(&self, frame: &Frame<'a>, call: Node<'a>) -> Option<Vec<Term<'a>>> {
        let arguments: Vec<Node> = call.arguments().collect();
        let terms = |node| self.terms(frame, node);
        let all = || arguments.iter().flat_map(|&argument| terms(argument));
        if call.kind() == (Kind::Call { expands: true }) {
            return matches!((call.name(), arguments.len()), ("merge" | "concat", 1))
                .then(|| self.elements(&terms(arguments[0])));
        }
        Some(match (call.name(), &arguments[..]) {
            ("merge" | "deep_merge" | "concat" | "compact" | "distinct" | "coalescelist" | "setunion", _)
            | ("tolist" | "toset" | "tomap" | "tostring" | "sensitive" | "nonsensitive" | "mark_as_read", [_]) => {
                all().collect()
            }
            ("try" | "coalesce", _) => self.first_present(arguments.iter().map(|&argument| terms(argument))),
            ("lookup", &[map, key, ref default @ ..]) => {
                let found = self.read(&terms(map), frame, key.peel());
                let is_certain = !found.is_empty() && key.peel().kind() == Kind::String && terms(map).len() == 1;
                found
                    .into_iter()
                    .chain(default.iter().filter(|_| !is_certain).flat_map(|&default| terms(default)))
                    .collect()
            }
            ("element" | "one", &[list, ..]) => self.elements(&terms(list)),
            // SOPS encrypts the values of a file, and leaves its keys readable.
            ("file" | "sops_decrypt_file", &[path]) => self.files(frame, path)?.into_iter().map(Term::File).collect(),
            ("yamldecode", &[text]) => self.decoded(frame, text, Grammar::Yaml)?,
            ("jsondecode", &[text]) => self.decoded(frame, text, Grammar::JsonValues)?,
            ("templatefile", &[path, variables]) => {
                let inner = Frame::Template(terms(variables).into());
                let root = |path: PathBuf| self.index.open(&path, FileKind::Template, Grammar::Template);
                let roots = self.files(frame, path)?.into_iter().map(root);
                roots.map(|root| Some(Term::Literal(inner.clone(), root?))).collect::<Option<_>>()?
            }
            _ => match (self.text_function(frame, call, &arguments), frame) {
                (Some(texts), _) => texts.into_iter().map(Term::Text).collect(),
                (None, Frame::Terragrunt(config)) => self.terragrunt_function(config, call, &arguments)?,
                (None, _) => return None,
            },
        })
    }

    /// The alternatives of `try` or `coalesce`, up to the first argument that certainly has a value.
    fn first_present(&self, arguments: impl Iterator<Item = Vec<Term<'a>>>) -> Vec<Term<'a>> {
        let mut found = Vec::new();
        for terms in arguments {
            let is_last = matches!(&terms[..], [Term::Literal(_, node)] if node.text() != "\"\"");
            found.extend(terms);
            if is_last {
                break;
            }
        }
        found
    }

    fn text_function(&self, frame: &Frame<'a>, call: Node<'a>, arguments: &[Node<'a>]) -> Option<Vec<String>> {
        let texts = |node| self.texts(frame, node);
        let each = |node, change: &dyn Fn(&str) -> Option<String>| {
            Some(texts(node).iter().map(|text| change(text).unwrap_or_else(|| HOLE.to_owned())).collect())
        };
        match (call.name(), arguments) {
            ("format", &[spec, ref values @ ..]) => {
                let spec = spec.string()?;
                let mut values = values.iter();
                Some(concatenated(pieces(&spec).into_iter().map(|piece| match piece {
                    Piece::Text(text) => vec![text.to_owned()],
                    Piece::Verb { letter, flags } => {
                        let is_plain = flags.is_empty() && matches!(letter, 's' | 'v' | 'd');
                        values.next().filter(|_| is_plain).map_or_else(unknown, |&value| texts(value))
                    }
                    Piece::Unknown => unknown(),
                })))
            }
            ("join", &[separator, list]) if list.kind() == Kind::Tuple => {
                let pieces = list.children().flat_map(|element| [texts(separator), texts(element)]);
                Some(concatenated(pieces.skip(1)))
            }
            ("abspath", &[path]) => Some(self.paths(frame, path, self.working_dir(frame, path)?)),
            ("dirname", &[path]) => {
                each(path, &|path| Some(path.rsplit_once('/').filter(|(_, name)| !name.contains(HOLE))?.0.to_owned()))
            }
            ("basename", &[path]) => {
                each(path, &|path| path.trim_end_matches('/').rsplit('/').next().map(str::to_owned))
            }
            ("lower", &[text]) => each(text, &|text| Some(text.to_lowercase())),
            ("trimspace" | "chomp", &[text]) => each(text, &|text| Some(text.trim().to_owned())),
            ("replace", &[text, old, new]) => {
                let (old, new) = (old.string().filter(|old| old.len() == 1 || !old.starts_with('/'))?, new.string()?);
                each(text, &|text| Some(text.replace(&*old, &new)))
            }
            ("trimprefix", &[text, prefix]) => {
                let prefix = prefix.string()?;
                each(text, &|text| Some(text.strip_prefix(&*prefix).unwrap_or(text).to_owned()))
            }
            ("trimsuffix", &[text, suffix]) => {
                let suffix = suffix.string()?;
                each(text, &|text| Some(text.strip_suffix(&*suffix).unwrap_or(text).to_owned()))
            }
            _ => None,
        }
    }

    /// Where the relative paths of Terraform's own functions start.
    fn working_dir(&self, frame: &Frame<'a>, written: Node<'a>) -> Option<&'a Path> {
        match frame {
            &Frame::Module(module) => Some(&self.index.workspace.module(module).dir),
            Frame::Terragrunt(_) => Some(self.index.workspace.file(written.file()).dir()),
            Frame::Template(_) => None,
        }
    }

    /// The files that the expression `path` may name. `None` if nothing is known of them.
    pub fn files(&self, frame: &Frame<'a>, path: Node<'a>) -> Option<Vec<PathBuf>> {
        let mut files = Vec::new();
        for pattern in self.paths(frame, path, self.working_dir(frame, path)?) {
            let pattern = if let Frame::Terragrunt(config) = frame { config.on_disk(pattern) } else { pattern };
            files.extend(self.index.files_fitting(&pattern)?);
        }
        Some(files)
    }

    fn decoded(&self, frame: &Frame<'a>, text: Node<'a>, grammar: Grammar) -> Option<Vec<Term<'a>>> {
        let (mut paths, mut roots) = (Vec::new(), Vec::new());
        for term in self.terms(frame, text) {
            match term {
                Term::File(path) => paths.push(path),
                Term::Literal(_, node) if matches!(node.name(), "{}" | "") => {}
                // What `read_tfvars_file` gives is decoded already.
                Term::Literal(_, node) if node.kind() == Kind::Body => roots.push(term),
                Term::Absent(_) => roots.push(term),
                _ => return None,
            }
        }
        if roots.is_empty() || !paths.is_empty() {
            roots.extend(self.contents(frame, text, &paths, FileKind::Data, grammar)?);
        }
        Some(roots)
    }

    /// The roots of those of `paths` that exist. `reader` is the call that names them.
    pub(super) fn contents(
        &self,
        frame: &Frame<'a>,
        reader: Node<'a>,
        paths: &[PathBuf],
        kind: FileKind,
        grammar: Grammar,
    ) -> Option<Vec<Term<'a>>> {
        let root = |path: &PathBuf| Some(Term::Literal(frame.clone(), self.index.open(path, kind, grammar)?));
        let roots: Vec<Term> =
            paths.iter().filter(|path| self.index.workspace.disk.has(path)).map(root).collect::<Option<_>>()?;
        Some(if roots.is_empty() { vec![Term::Absent(reader)] } else { roots })
    }
}

impl<'a> crate::analysis::Index<'a> {
    /// The files under the root whose paths fit a pattern. `None` if even the extension is unknown.
    pub fn files_fitting(&self, wanted: &str) -> Option<Vec<PathBuf>> {
        if !wanted.contains(HOLE) {
            return Some(vec![wanted.into()]);
        }
        let fitting = (!wanted.ends_with(HOLE)).then(|| self.file_paths().overlapping(wanted))?;
        Some(fitting.map(|(path, ())| path.into()).collect())
    }

    fn file_paths(&self) -> &pattern::Patterns<()> {
        self.file_paths.get_or_init(|| {
            let read = self.workspace.files().iter().filter(|file| file.host.is_none()).map(|file| &*file.path);
            let paths = read.chain(self.workspace.unread_paths());
            pattern::Patterns::new(paths.map(|path| (with_slashes(path), ())).collect())
        })
    }
}
