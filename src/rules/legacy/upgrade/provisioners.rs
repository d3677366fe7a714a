//! Provisioners and their connections.

use crate::analysis::{Symbol, Target, repetition, targets_in};
use crate::rules::legacy::draft::Draft;
use crate::syntax::{Code, Entry, Kind, Node, Position, Role};

/// The address that providers used to connect to when a connection named none.
fn default_host(resource_type: &str) -> Option<&'static str> {
    Some(match resource_type {
        "aws_instance" | "aws_spot_instance_request" => "coalesce(self.public_ip, self.private_ip)",
        "digitalocean_droplet" | "hcloud_server" => "self.ipv4_address",
        "google_compute_instance" => {
            "try(self.network_interface[0].access_config[0].nat_ip, self.network_interface[0].network_ip)"
        }
        "linode_instance" => "self.ip_address",
        "openstack_compute_instance_v2" => "coalesce(self.access_ip_v4, self.access_ip_v6)",
        "packet_device" => "self.access_public_ipv4",
        "vsphere_virtual_machine" => "self.default_ip_address",
        _ => return None,
    })
}

pub fn provisioners<'a>(draft: &mut Draft<'_, 'a>, resource: Node<'a>) {
    if resource.name() != "resource" {
        return;
    }
    let shared = resource.entry("connection");
    shared.into_iter().flat_map(bodies).for_each(|connection| require_host(draft, connection, false));
    for (kind, provisioner) in resource.entries_named("provisioner").flat_map(labelled_bodies) {
        match (kind.name(), provisioner.entry("connection"), shared) {
            ("chef" | "habitat" | "puppet" | "salt-masterless", ..) => {
                let help = "run the tool with `remote-exec`, or from the machine's user data";
                draft.error(kind, "this provisioner was removed in Terraform 0.15", help);
            }
            (_, Some(own), None) => bodies(own).into_iter().for_each(|own| require_host(draft, own, false)),
            ("remote-exec" | "file", None, None) => require_host(draft, provisioner, true),
            _ => {}
        }
        if provisioner.string_of("when").is_some_and(|when| when == "destroy") {
            let own = Symbol::declared_by(resource).map(|(symbol, _)| symbol);
            let targets = [provisioner].into_iter().chain(shared).flat_map(targets_in);
            let mut references = targets.filter_map(|(_, target)| target.reference());
            if let Some(outside) = references.find(|reference| Some(reference.symbol) != own) {
                let message = "today a destroy-time provisioner can refer only to `self` and `count.index`";
                let help = "store the value in the resource itself, such as in `triggers`, and read it through `self`";
                draft.error(outside.traversal(), message, help);
            }
        }
    }
}

/// The body of a block, or each of the objects that stand for one.
fn bodies(entry: Node<'_>) -> Vec<Node<'_>> {
    if entry.value().kind() == Kind::Tuple { entry.value().children().collect() } else { vec![entry.value()] }
}

/// The same with the label of each, which in JSON is a level of keys.
fn labelled_bodies(entry: Node<'_>) -> Vec<(Node<'_>, Node<'_>)> {
    if let Some(label) = entry.label(0) {
        return vec![(label, entry.value())];
    }
    let labelled = bodies(entry).into_iter().flat_map(Node::entries);
    labelled.flat_map(|item| bodies(item).into_iter().map(move |body| (item.key(), body))).collect()
}

fn require_host<'a>(draft: &mut Draft<'_, 'a>, body: Node<'a>, lacks_connection: bool) {
    if body.entry("host").is_some() {
        return;
    }
    draft.proves_legacy();
    let is_editable = body.kind() == Kind::Body || draft.is_in_json() && body.kind() == Kind::Object;
    let Some(host) = default_host(body.top_level().label_name(0)).filter(|_| is_editable) else {
        let block = body.ancestors().find(|outer| outer.is_entry()).unwrap_or(body);
        let help = "add `host`, with the address of the machine";
        return draft.error(block.key(), "today a connection must name its `host`", help);
    };
    let host = Entry::argument("host", Code::name(host));
    draft.editor.insert(
        body,
        Position::First,
        if lacks_connection { Entry::block("connection", &[], [host]) } else { host },
    );
}

pub fn is_in_provisioner(node: Node) -> bool {
    node.ancestors().any(|outer| {
        outer.is_entry() && matches!(outer.name(), "provisioner" | "connection") && outer.owner().is_top_level()
    })
}

/// In a provisioner, naming one's own counted resource is now a cycle. True if `node` became `self`.
pub fn reads_own_instance<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>) -> bool {
    let resource = node.top_level();
    if resource.name() != "resource" || !is_in_provisioner(node) {
        return false;
    }
    let mut arguments = node.arguments();
    let (traversal, index) = (arguments.next().map_or(node, Node::peel), arguments.next());
    let base = traversal.find(Role::Base).filter(|base| base.kind() == Kind::Name);
    let own = Symbol::declared_by(resource).map(|(symbol, _)| symbol);
    let reference = base.and_then(|base| Target::of(base).reference());
    let Some(reference) = reference.filter(|reference| Some(reference.symbol) == own) else { return false };

    let mut steps: Vec<Node> = reference.step.later_siblings().collect();
    let is_splat = steps.first().is_some_and(|step| step.kind() == Kind::LegacySplat);
    let index = index.or_else(|| steps.pop_if(|step| is_splat && step.kind() == Kind::Index).map(Node::value));
    let count = repetition(&[resource]).map(|count| count.value().peel());
    let is_at_most_one = |node: Node| matches!(node.name(), "0" | "1");
    let is_alone = count.is_none_or(|count| {
        is_at_most_one(count) || count.kind() == Kind::Conditional && count.all(Role::Branch).all(is_at_most_one)
    });
    let is_own = if is_splat {
        index.is_some_and(|index| index.peel().text() == "count.index" || is_alone)
    } else {
        is_alone && node == traversal
    };
    let attribute = steps.iter().find(|step| step.kind() == Kind::Field).zip(steps.last());
    if let Some((first, last)) = attribute.filter(|_| is_own) {
        draft.replace(node.span(), format!("self.{}", first.span().through(last.span()).of(node.tree().text())));
        return true;
    }
    if count.is_some() && node == traversal {
        let help = "use `self`, or move the provisioner to a `null_resource`";
        draft.error(node, "today a provisioner that names its own counted resource is a cycle", help);
    }
    false
}
