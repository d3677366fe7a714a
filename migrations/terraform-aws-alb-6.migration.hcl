source  = "terraform-aws-modules/alb/aws"
version = "6.0.0"

module "." {
  output "this_lb_arn" { to = "lb_arn" }
  output "this_lb_arn_suffix" { to = "lb_arn_suffix" }
  output "this_lb_dns_name" { to = "lb_dns_name" }
  output "this_lb_id" { to = "lb_id" }
  output "this_lb_zone_id" { to = "lb_zone_id" }

  report "log_location_prefix" { message = "version 6 has no such variable" }
}
