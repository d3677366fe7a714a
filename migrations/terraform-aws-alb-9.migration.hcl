source  = "terraform-aws-modules/alb/aws"
version = "9.0.0"

module "." {
  rename "create_lb" { to = "create" }

  output "lb_arn" { to = "arn" }
  output "lb_arn_suffix" { to = "arn_suffix" }
  output "lb_dns_name" { to = "dns_name" }
  output "lb_id" { to = "id" }
  output "lb_zone_id" { to = "zone_id" }

  remove "extra_ssl_certs" "http_tcp_listener_rules" "http_tcp_listeners" "https_listener_rules" "https_listeners" {
    when      = old == []
    otherwise = "describe each listener in the `listeners` map, and move its state"
  }

  remove "http_tcp_listener_rules_tags" "http_tcp_listeners_tags" "https_listener_rules_tags" {
    when      = old == {}
    otherwise = "describe each listener in the `listeners` map, and move its state"
  }

  remove "https_listeners_tags" {
    when      = old == {}
    otherwise = "describe each listener in the `listeners` map, and move its state"
  }

  remove "lb_tags" "target_group_tags" { when = old == {} }

  remove "listener_ssl_policy_default" {
    when      = old == "ELBSecurityPolicy-2016-08"
    otherwise = "describe each listener in the `listeners` map, and move its state"
  }

  remove "security_group_rules" {
    when      = old == {}
    otherwise = "split the rules into `security_group_ingress_rules` and `security_group_egress_rules`"
  }

  output "http_tcp_listener_arns" "http_tcp_listener_ids" "https_listener_arns" "https_listener_ids" {
    report = "version 9 has no such output; read the `listeners` map"
  }

  output "target_group_arn_suffixes" "target_group_arns" "target_group_attachments" "target_group_names" {
    report = "version 9 has no such output; read the `target_groups` map"
  }

  old_default "desync_mitigation_mode" { value = "defensive" }
  old_default "drop_invalid_header_fields" { value = false }
  old_default "enable_cross_zone_load_balancing" { value = false }
  old_default "enable_deletion_protection" { value = false }
  old_default "enable_http2" { value = true }
  old_default "enable_tls_version_and_cipher_suite_headers" { value = false }
  old_default "enable_waf_fail_open" { value = false }
  old_default "enable_xff_client_port" { value = true }
  old_default "idle_timeout" { value = 60 }
  old_default "internal" { value = false }
  old_default "ip_address_type" { value = "ipv4" }
  old_default "preserve_host_header" { value = false }
  old_default "xff_header_processing_mode" { value = "append" }

  rename "load_balancer_create_timeout" { to = "timeouts.create" }
  rename "load_balancer_update_timeout" { to = "timeouts.update" }
  rename "load_balancer_delete_timeout" { to = "timeouts.delete" }

  report "target_groups" {
    when    = old != []
    message = "`target_groups` is now a map with one target each; rewrite it, and move the state of each group"
  }
}
