source  = "terraform-aws-modules/ecs/aws"
version = "7.0.0"

module "." {
  output "autoscaling_capacity_providers" { to = "capacity_providers" }

  remove "autoscaling_capacity_providers" {
    when      = old == null
    otherwise = "use `capacity_providers`, with each group under `auto_scaling_group_provider`"
  }

  note "services" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  report "services[*].ordered_placement_strategy" {
    message = "`ordered_placement_strategy` is now a list, in order of priority"
  }

  note "default_capacity_provider_strategy" {
    message = "the cluster's providers are no longer taken from here; list them in `cluster_capacity_providers`"
  }
}

module "modules/cluster" {
  output "autoscaling_capacity_providers" { to = "capacity_providers" }

  remove "autoscaling_capacity_providers" {
    when      = old == null
    otherwise = "use `capacity_providers`, with each group under `auto_scaling_group_provider`"
  }

  note "default_capacity_provider_strategy" {
    message = "the cluster's providers are no longer taken from here; list them in `cluster_capacity_providers`"
  }
}

module "modules/service" {
  report "container_definition_defaults" { message = "version 7 has no such variable" }
  report "ordered_placement_strategy" { message = "`ordered_placement_strategy` is now a list; rewrite it" }
}
