source  = "terraform-aws-modules/eks/aws"
version = "19.0.0"

module "." {
  report "cluster_encryption_config" {
    when    = old != []
    message = "`cluster_encryption_config` is now one object, not a list of them"
  }

  output "cluster_id" { to = "cluster_name" }

  remove "node_security_group_ntp_ipv4_cidr_block" { when = old == ["0.0.0.0/0"] }
  remove "node_security_group_ntp_ipv6_cidr_block" { when = old == ["::/0"] }

  report "iam_role_additional_policies" {
    message = "`iam_role_additional_policies` is now a map; rewrite it, and move the state of each attachment"
  }

  old_default "cluster_encryption_config" { value = [] }
  old_default "cluster_endpoint_private_access" { value = false }
  old_default "cluster_endpoint_public_access" { value = true }
  old_default "create_kms_key" { value = false }
  old_default "node_security_group_enable_recommended_rules" { value = false }
}

module "modules/eks-managed-node-group" {
  remove "cluster_security_group_id" "security_group_name" "vpc_id" { when = old == null }
  remove "create_security_group" "security_group_use_name_prefix" { when = old == true }
  remove "security_group_description" { when = old == "EKS managed node group security group" }
  remove "security_group_rules" "security_group_tags" { when = old == {} }

  output "security_group_arn" "security_group_id" { report = "version 19 has no such output" }

  report "iam_role_additional_policies" {
    message = "`iam_role_additional_policies` is now a map; rewrite it, and move the state of each attachment"
  }

  old_default "update_config" { value = {} }
}

module "modules/fargate-profile" {
  report "iam_role_additional_policies" {
    message = "`iam_role_additional_policies` is now a map; rewrite it, and move the state of each attachment"
  }
}

module "modules/self-managed-node-group" {
  remove "cluster_security_group_id" "security_group_name" "vpc_id" { when = old == null }
  remove "create_security_group" "security_group_use_name_prefix" { when = old == true }

  report "propagate_tags" { message = "version 19 has no such variable" }

  remove "security_group_description" { when = old == "EKS self-managed node group security group" }
  remove "security_group_rules" "security_group_tags" { when = old == {} }
  remove "use_default_tags" { when = old == false }

  output "security_group_arn" "security_group_id" { report = "version 19 has no such output" }

  report "iam_role_additional_policies" {
    message = "`iam_role_additional_policies` is now a map; rewrite it, and move the state of each attachment"
  }

  old_default "instance_refresh" { value = {} }
}
