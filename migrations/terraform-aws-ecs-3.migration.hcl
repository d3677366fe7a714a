source  = "terraform-aws-modules/ecs/aws"
version = "3.0.0"

module "." {
  output "this_ecs_cluster_arn" { to = "ecs_cluster_arn" }
  output "this_ecs_cluster_id" { to = "ecs_cluster_id" }
  output "this_ecs_cluster_name" { to = "ecs_cluster_name" }
}

module "modules/ecs-instance-profile" {
  output "this_iam_instance_profile_arn" { to = "iam_instance_profile_arn" }
  output "this_iam_instance_profile_id" { to = "iam_instance_profile_id" }
  output "this_iam_role_id" { to = "iam_role_id" }
}
