//! Provisioners and their connections.

use super::rewriter::Rewriter;
use crate::analysis::{Symbol, Target, repetition, targets_in};
use crate::syntax::{Kind, Node, Role, layout};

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

impl<'a> Rewriter<'_, '_, 'a> {
    pub fn provisioners(&mut self, resource: Node<'a>) {
        if !self.is_legacy || resource.name() != "resource" {
            return;
        }
        let shared = resource.entry("connection");
        shared.into_iter().for_each(|connection| self.require_host(connection, "host = "));
        for provisioner in resource.entries_named("provisioner") {
            let kind = provisioner.label(0).unwrap_or(provisioner);
            match (kind.name(), provisioner.entry("connection"), shared) {
                ("chef" | "habitat" | "puppet" | "salt-masterless", ..) => {
                    self.error(
                        kind,
                        "this provisioner was removed in Terraform 0.15",
                        "run the tool with `remote-exec`, or from the machine's user data",
                    );
                }
                (_, Some(own), None) => self.require_host(own, "host = "),
                ("remote-exec" | "file", None, None) => self.require_host(provisioner, "connection {\n  host = "),
                _ => {}
            }
            if provisioner.string_of("when").is_some_and(|when| when == "destroy") {
                let code = [provisioner].into_iter().chain(shared);
                let own = Symbol::declared_by(resource).map(|(symbol, _)| symbol);
                let outside = code
                    .flat_map(targets_in)
                    .filter_map(|(_, target)| target.reference())
                    .find(|reference| Some(reference.symbol) != own);
                if let Some(reference) = outside {
                    let help =
                        "store the value in the resource itself, such as in `triggers`, and read it through `self`";
                    self.error(
                        reference.traversal(),
                        "today a destroy-time provisioner can refer only to `self` and `count.index`",
                        help,
                    );
                }
            }
        }
    }

    fn require_host(&mut self, block: Node<'a>, opening: &str) {
        if block.entry("host").is_some() {
            return;
        }
        match default_host(block.top_level().label_name(0)).filter(|_| block.kind() == Kind::Block) {
            Some(host) => {
                let closing = if opening.contains('{') { "\n}" } else { "" };
                self.edits.extend(layout::insert_entry(block, None, &[opening, host, closing].concat()));
            }
            None => self.error(
                block.key(),
                "today a connection must name its `host`",
                "add `host`, with the address of the machine",
            ),
        }
    }

    /// In a provisioner, naming one's own counted resource is now a cycle. True if `node` became `self`.
    pub fn reads_own_instance(&mut self, node: Node<'a>) -> bool {
        let resource = node.top_level();
        let is_in_provisioner = || {
            node.ancestors().any(|outer| {
                outer.is_entry() && matches!(outer.name(), "provisioner" | "connection") && outer.owner() == resource
            })
        };
        if resource.name() != "resource" || !is_in_provisioner() {
            return false;
        }
        let mut arguments = node.arguments();
        let (traversal, index) = if node.calls("element") {
            (arguments.next().unwrap_or(node).peel(), arguments.next())
        } else {
            (node, None)
        };
        let base = traversal.find(Role::Base).filter(|base| base.kind() == Kind::Name);
        let own = Symbol::declared_by(resource).map(|(symbol, _)| symbol);
        let Some(reference) =
            base.and_then(|base| Target::of(base).reference()).filter(|reference| Some(reference.symbol) == own)
        else {
            return false;
        };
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
        match attribute.filter(|_| is_own) {
            Some((first, last)) => {
                self.replace(node.span(), format!("self.{}", first.span().through(last.span()).of(node.tree().text())))
            }
            None if count.is_some() && node == traversal => self.error(
                node,
                "today a provisioner that names its own counted resource is a cycle",
                "use `self`, or move the provisioner to a `null_resource`",
            ),
            None => {}
        }
        is_own && attribute.is_some()
    }
}
