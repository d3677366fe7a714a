source  = "terraform-aws-modules/security-group/aws"
version = "4.0.0"

module "." {
  output "this_security_group_description" { to = "security_group_description" }
  output "this_security_group_id" { to = "security_group_id" }
  output "this_security_group_name" { to = "security_group_name" }
  output "this_security_group_owner_id" { to = "security_group_owner_id" }
  output "this_security_group_vpc_id" { to = "security_group_vpc_id" }
}

module "modules/*" {
  output "this_security_group_description" { to = "security_group_description" }
  output "this_security_group_id" { to = "security_group_id" }
  output "this_security_group_name" { to = "security_group_name" }
  output "this_security_group_owner_id" { to = "security_group_owner_id" }
  output "this_security_group_vpc_id" { to = "security_group_vpc_id" }
}
