source  = "terraform-aws-modules/vpc/aws"
version = "4.0.0"

module "." {
  remove "assign_ipv6_address_on_creation" {
    when      = old == false
    otherwise = "set it for each kind of subnet, as in `public_subnet_assign_ipv6_address_on_creation`"
  }

  old_default "cidr" { value = "0.0.0.0/0" }
  old_default "database_subnet_assign_ipv6_address_on_creation" { value = null }
  old_default "default_vpc_enable_dns_hostnames" { value = false }
  old_default "elasticache_subnet_assign_ipv6_address_on_creation" { value = null }
  old_default "enable_dns_hostnames" { value = false }
  old_default "flow_log_file_format" { value = "plain-text" }
  old_default "intra_subnet_assign_ipv6_address_on_creation" { value = null }
  old_default "manage_default_network_acl" { value = false }
  old_default "manage_default_route_table" { value = false }
  old_default "manage_default_security_group" { value = false }
  old_default "map_public_ip_on_launch" { value = true }
  old_default "outpost_subnet_assign_ipv6_address_on_creation" { value = null }
  old_default "private_subnet_assign_ipv6_address_on_creation" { value = null }
  old_default "public_subnet_assign_ipv6_address_on_creation" { value = null }
  old_default "redshift_subnet_assign_ipv6_address_on_creation" { value = null }

  remove "enable_classiclink" "enable_classiclink_dns_support" "default_vpc_enable_classiclink" {
    when      = old != true
    otherwise = "AWS has retired ClassicLink"
  }
}
