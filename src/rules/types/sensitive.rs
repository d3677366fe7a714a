use heck::ToSnakeCase;
use rustc_hash::FxHashMap;

use super::{Variable, fix_of};
use crate::analysis::{Index, Site, SymbolKind, Upstream, Values, dialect};
use crate::rules::{Finding, Group, Proposal, Rule, Severity};
use crate::syntax::{Code, Editor, Kind, Node};
use crate::workspace::version::Version;
use crate::workspace::{FileKind, ModuleId};

pub static RULE: Rule = Rule {
    name: "sensitive-variables",
    group: Group::Types,
    summary: "Mark variables that hold secrets as `sensitive` (opt-in)",
    explanation: "A variable is marked if its name says that it is a secret, or if it reaches an argument that the \
        provider marks sensitive. It is left if anything made from it reaches a `for_each` or a root output that is not \
        sensitive, as Terraform would then refuse the configuration. Terraform may plan an update in place to record \
        the new mark, which is why the rule runs only when it is named.",
    before: "variable \"db_password\" {\n  type = string\n}\n",
    after: "variable \"db_password\" {\n  type      = string\n  sensitive = true\n}\n",
    is_opt_in: true,
    ..Rule::DEFAULT
};

pub(super) fn propose<'a>(
    values: &Values<'_, 'a>,
    modules: &[ModuleId],
    variables: impl Iterator<Item = Variable<'a>>,
) -> Vec<Proposal> {
    let index = values.index;
    let obstacles = obstacles(index, modules);
    let propose = |variable: Variable<'a>| {
        let (block, name) = (variable.blocks[0], variable.name);
        let place = block.label(0)?.place();
        let uses = if is_named_as_a_secret(name) { None } else { Some(values.flow().uses_of_variable(block)) };
        let argument = match uses {
            None if block.value_of("type").is_some_and(|ty| matches!(ty.text(), "bool" | "number")) => return None,
            None => None,
            Some(uses) => Some(uses.into_iter().map(|found| found.site).find(|site| {
                site.node.parent().kind() == Kind::Attribute
                    && index.fields(site.at(site.node.parent())).any(|field| field.is_sensitive())
            })?),
        };
        let too_old = dialect::required_versions(index, variable.module)
            .find(|(_, range)| range.is_below(&Version::new(0, 14, 0)));
        let obstacle = index.sharers(block).iter().find_map(|&module| obstacles.get(&(module, name)).copied());
        if let Some((reason, node)) = obstacle.or(too_old
            .map(|(constraint, _)| ("it needs Terraform 0.14, but the code is pinned to an older one", constraint)))
        {
            return Some(
                Finding::new(&RULE, Severity::Note, place, format!("`{name}` is not marked `sensitive`"))
                    .topic(reason)
                    .because(reason, node.place())
                    .into(),
            );
        }
        let mut editor = Editor::new();
        variable.blocks.iter().for_each(|&block| editor.set(block, "sensitive", Code::name("true")));
        let mut proposal = Proposal::new(&RULE, place, format!("`{name}` is a secret"), fix_of(editor));
        proposal.finding.related.extend(argument.map(|site| ("passed to a sensitive argument".into(), site.place())));
        Some(proposal)
    };
    variables.filter_map(propose).collect()
}

fn is_named_as_a_secret(name: &str) -> bool {
    let name = name.to_snake_case();
    matches!(
        name.split('_').collect::<Vec<_>>()[..],
        [.., "password" | "passwd" | "passphrase" | "secret" | "token" | "apikey" | "credentials"]
            | [.., "secret" | "private" | "api" | "access", "key"]
            | [.., "connection", "string"]
    )
}

/// For each variable that reaches a place where a sensitive value is refused, one such place.
fn obstacles<'a>(index: &Index<'a>, modules: &[ModuleId]) -> FxHashMap<(ModuleId, &'a str), (&'static str, Node<'a>)> {
    let refuses = |site: Site| match (site.node.owner().name(), site.node.name()) {
        (_, "for_each") => Some("it reaches a `for_each`"),
        ("import", "id") => Some("it reaches the id of an import"),
        ("output", "value")
            if index.is_root(site.module)
                && site.node.owner().value_of("sensitive").and_then(Node::boolean) != Some(true) =>
        {
            Some("it reaches an output of a root module")
        }
        _ => None,
    };
    let attributes = |&module| {
        let nodes = index.workspace.trees(module, FileKind::Config).flat_map(|tree| tree.root().descendants());
        nodes.filter(|node| node.kind() == Kind::Attribute).map(move |node| Site::new(module, node))
    };
    let upstream = Upstream::of(index, modules.iter().flat_map(attributes).filter(|&site| refuses(site).is_some()));
    let variables = upstream.references().filter(|(_, reference, _)| reference.symbol.kind == SymbolKind::Variable);
    variables
        .filter_map(|(module, reference, start)| Some(((module, reference.symbol.name), (refuses(start)?, start.node))))
        .collect()
}
