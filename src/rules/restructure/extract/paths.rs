//! Keeps paths right in code that goes to another folder: `path.module`, and the `source` of a call.

use std::path::{Path, PathBuf};

use super::Extraction;
use super::ports::Port;
use crate::rules::FileOperation;
use crate::rules::restructure::{as_source, is_opened, path_attribute};
use crate::syntax::{Edit, Kind, Node, Span, literal};
use crate::workspace::{FileKind, is_local, normalize, relative_to, with_slashes};

impl<'a> Extraction<'_, '_, 'a> {
    pub(super) fn mend_paths(&mut self) {
        let cut = self.cut;
        for node in cut.members().flat_map(Node::descendants).filter(|&node| path_attribute(node) == Some("module")) {
            self.mend_module_path(node);
        }
        for source in
            cut.blocks.iter().filter(|block| block.name() == "module").filter_map(|call| call.value_of("source"))
        {
            match source.string() {
                Some(path) if is_local(&path) && !Path::new(&*path).has_root() => {
                    let new = as_source(relative_to(&cut.into, &normalize(&cut.dir().join(path.replace('\\', "/")))));
                    self.edit(source, Edit::replace(source.span(), literal::quote(&new)));
                }
                Some(_) => {}
                None => {
                    self.change.refuse("this source is computed", source.place(), "write it out, or leave the call")
                }
            }
        }
    }

    fn mend_module_path(&mut self, node: Node<'a>) {
        let (cut, template) = (self.cut, node.owner());
        let is_start = template.kind() == Kind::Template && template.children().next() == Some(node.parent());
        let rest = node
            .parent()
            .later_siblings()
            .next()
            .filter(|rest| rest.kind() == Kind::Text && rest.text().starts_with('/'));
        let Some(rest) = rest.filter(|_| is_start && is_opened(template)) else {
            if node.ancestors().any(|outer| outer.value_of("when").is_some_and(|when| when.peel().text() == "destroy"))
            {
                let reason = "a provisioner that runs on destroy cannot be given the old folder";
                return self.change.refuse(
                    reason,
                    node.place(),
                    "keep the path in the resource, and read it from `self`",
                );
            }
            // The text of the path may be kept in the state, so it must stay the same.
            let name =
                self.variables.add(Port::string("caller_path", "path.module", "The folder of the calling module"));
            return self.edit(node, Edit::replace(node.span(), format!("var.{name}")));
        };
        let is_whole = rest.later_siblings().next().is_none();
        let path = normalize(&cut.dir().join(&literal::decode(rest.text())[1..]));
        if let Some(to) = self.new_place_of(&path).filter(|_| is_whole) {
            let operation = FileOperation::Move { from: path, to };
            return self.operations.extend((!self.operations.contains(&operation)).then_some(operation));
        }
        let (span, target) = if is_whole { (rest.span(), &*path) } else { (Span::at(rest.span().start()), cut.dir()) };
        let way = with_slashes(Path::new(&relative_to(&cut.into, target)));
        self.edit(rest, Edit::replace(span, format!("/{}", literal::escape(&way))));
    }

    /// Where a file of the module goes, if nothing but the extracted code can be using it.
    fn new_place_of(&self, path: &Path) -> Option<PathBuf> {
        let (cut, workspace) = (self.cut, self.cut.index.workspace);
        let (inside, name) = (path.strip_prefix(cut.dir()).ok()?, path.file_name()?.to_str()?);
        let to = cut.into.join(inside);
        let is_own = path.is_file() && !path.is_symlink() && workspace.nearest_module(path) == Some(cut.module);
        if !is_own || to.exists() || path.starts_with(&cut.into) || FileKind::of(path).0.is_parsed() {
            return None;
        }
        // Another module may have a file of the same name, but needs `..` or a longer path to reach this one.
        let folder = format!("{}/{}", cut.dir().file_name()?.display(), with_slashes(inside));
        let is_named_elsewhere = workspace.files().iter().any(|file| {
            let is_near = file.path.starts_with(cut.dir());
            !file.modules.contains(&cut.module) && file.mentions(if is_near { name } else { &folder })
        });
        let may_use_it = |node: Node<'a>| match node.kind() {
            Kind::String | Kind::Text => {
                node.text().contains(name) && !(cut.holds(node) && is_plain_path(node.parent()))
            }
            _ => path_attribute(node).is_some() && may_lead_to(node, &with_slashes(inside)),
        };
        let members =
            workspace.module(cut.module).members.iter().filter_map(|member| workspace.file(member.file).tree().ok());
        let is_shared = members.flat_map(|tree| tree.root().descendants()).any(may_use_it);
        (!is_named_elsewhere && !is_shared).then_some(to)
    }
}

/// Whether `template` is `"${path.module}/constant"`, and is given straight to a function that reads it.
fn is_plain_path(template: Node) -> bool {
    let parts: Vec<Node> = template.children().collect();
    is_opened(template) && matches!(parts[..], [folder, _] if path_attribute(folder.value()) == Some("module"))
}

/// Whether a path that starts at `folder` is of a folder that holds `file`, or is computed and may be `file`.
fn may_lead_to(folder: Node, file: &str) -> bool {
    let mut parts = folder.parent().later_siblings().filter(|_| folder.parent().kind() == Kind::Interpolation);
    let Some(known) = parts.next().filter(|part| part.kind() == Kind::Text) else { return true };
    let known = known.text().trim_start_matches("/./").trim_start_matches('/');
    file.starts_with(known) && (known != file || parts.next().is_some())
}
