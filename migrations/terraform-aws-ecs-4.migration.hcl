source  = "terraform-aws-modules/ecs/aws"
version = "4.0.0"

module "." {
  rename "create_ecs" { to = "create" }
  rename "name" { to = "cluster_name" }

  output "ecs_cluster_arn" { to = "cluster_arn" }
  output "ecs_cluster_id" { to = "cluster_id" }

  remove "capacity_providers" "default_capacity_provider_strategy" {
    when      = old == []
    otherwise = "use `fargate_capacity_providers` or `autoscaling_capacity_providers`"
  }

  output "ecs_cluster_name" { report = "version 4 has no such output" }

  default "container_insights" { value = false }

  rename "container_insights" {
    to    = "cluster_settings"
    value = { name = "containerInsights", value = old ? "enabled" : "disabled" }
  }
}

module "modules/ecs-instance-profile" {
  report { message = "version 4 has no such submodule; the autoscaling module can make the profile" }
}
