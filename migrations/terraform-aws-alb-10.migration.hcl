source  = "terraform-aws-modules/alb/aws"
version = "10.0.0"

module "." {
  note "access_logs" "additional_target_group_attachments" "connection_logs" "ipam_pools" "listeners" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "minimum_load_balancer_capacity" "route53_records" "security_group_egress_rules" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "security_group_ingress_rules" "subnet_mapping" "target_groups" "timeouts" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  report "listeners[*].rules[*].actions[*].type" {
    message = "an action is now an object under the name of its type, such as `forward = { ... }`"
  }
}

module "modules/lb_trust_store" {
  note "revocation_lists" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }
}
