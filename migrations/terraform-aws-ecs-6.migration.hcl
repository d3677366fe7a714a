source  = "terraform-aws-modules/ecs/aws"
version = "6.0.0"

module "." {
  rename "cluster_settings" { to = "cluster_setting" }

  remove "default_capacity_provider_use_fargate" {
    when      = old == true
    otherwise = "use `default_capacity_provider_strategy`"
  }

  remove "fargate_capacity_providers" {
    when      = old == {}
    otherwise = "use `default_capacity_provider_strategy`"
  }

  note "autoscaling_capacity_providers" "cluster_configuration" "cluster_service_connect_defaults" "services" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "task_exec_iam_statements" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  old_default "cluster_configuration" { value = {} }
  old_default "task_exec_secret_arns" { value = ["arn:aws:secretsmanager:*:*:secret:*"] }
  old_default "task_exec_ssm_param_arns" { value = ["arn:aws:ssm:*:*:parameter/*"] }

  set "cluster_setting" { value = old[*] }

  rename "services[*].container_definitions[*].dependencies" {
    to = "services[*].container_definitions[*].dependsOn"
  }

  rename "services[*].container_definitions[*].disable_networking" {
    to = "services[*].container_definitions[*].disableNetworking"
  }

  rename "services[*].container_definitions[*].dns_search_domains" {
    to = "services[*].container_definitions[*].dnsSearchDomains"
  }

  rename "services[*].container_definitions[*].dns_servers" {
    to = "services[*].container_definitions[*].dnsServers"
  }

  rename "services[*].container_definitions[*].docker_labels" {
    to = "services[*].container_definitions[*].dockerLabels"
  }

  rename "services[*].container_definitions[*].docker_security_options" {
    to = "services[*].container_definitions[*].dockerSecurityOptions"
  }

  rename "services[*].container_definitions[*].environment_files" {
    to = "services[*].container_definitions[*].environmentFiles"
  }

  rename "services[*].container_definitions[*].extra_hosts" {
    to = "services[*].container_definitions[*].extraHosts"
  }

  rename "services[*].container_definitions[*].firelens_configuration" {
    to = "services[*].container_definitions[*].firelensConfiguration"
  }

  rename "services[*].container_definitions[*].health_check" {
    to = "services[*].container_definitions[*].healthCheck"
  }

  rename "services[*].container_definitions[*].linux_parameters" {
    to = "services[*].container_definitions[*].linuxParameters"
  }

  rename "services[*].container_definitions[*].log_configuration" {
    to = "services[*].container_definitions[*].logConfiguration"
  }

  rename "services[*].container_definitions[*].memory_reservation" {
    to = "services[*].container_definitions[*].memoryReservation"
  }

  rename "services[*].container_definitions[*].mount_points" {
    to = "services[*].container_definitions[*].mountPoints"
  }

  rename "services[*].container_definitions[*].port_mappings" {
    to = "services[*].container_definitions[*].portMappings"
  }

  rename "services[*].container_definitions[*].pseudo_terminal" {
    to = "services[*].container_definitions[*].pseudoTerminal"
  }

  rename "services[*].container_definitions[*].readonly_root_filesystem" {
    to = "services[*].container_definitions[*].readonlyRootFilesystem"
  }

  rename "services[*].container_definitions[*].repository_credentials" {
    to = "services[*].container_definitions[*].repositoryCredentials"
  }

  rename "services[*].container_definitions[*].resource_requirements" {
    to = "services[*].container_definitions[*].resourceRequirements"
  }

  rename "services[*].container_definitions[*].start_timeout" {
    to = "services[*].container_definitions[*].startTimeout"
  }

  rename "services[*].container_definitions[*].stop_timeout" {
    to = "services[*].container_definitions[*].stopTimeout"
  }

  rename "services[*].container_definitions[*].system_controls" {
    to = "services[*].container_definitions[*].systemControls"
  }

  rename "services[*].container_definitions[*].volumes_from" {
    to = "services[*].container_definitions[*].volumesFrom"
  }

  rename "services[*].container_definitions[*].working_directory" {
    to = "services[*].container_definitions[*].workingDirectory"
  }

  report "services[*].security_group_rules" {
    message = "split the rules into `security_group_ingress_rules` and `security_group_egress_rules`"
  }
}

module "modules/cluster" {
  rename "cluster_configuration" { to = "configuration" }
  rename "cluster_name" { to = "name" }
  rename "cluster_service_connect_defaults" { to = "service_connect_defaults" }
  rename "cluster_settings" { to = "setting" }

  remove "default_capacity_provider_use_fargate" {
    when      = old == true
    otherwise = "use `default_capacity_provider_strategy`"
  }

  remove "fargate_capacity_providers" {
    when      = old == {}
    otherwise = "use `default_capacity_provider_strategy`"
  }

  note "autoscaling_capacity_providers" "configuration" "service_connect_defaults" "setting" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "task_exec_iam_statements" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  old_default "configuration" { value = {} }
  old_default "task_exec_secret_arns" { value = ["arn:aws:secretsmanager:*:*:secret:*"] }
  old_default "task_exec_ssm_param_arns" { value = ["arn:aws:ssm:*:*:parameter/*"] }

  set "setting" { value = old[*] }
}

module "modules/container-definition" {
  rename "dependencies" { to = "dependsOn" }
  rename "disable_networking" { to = "disableNetworking" }
  rename "dns_search_domains" { to = "dnsSearchDomains" }
  rename "dns_servers" { to = "dnsServers" }
  rename "docker_labels" { to = "dockerLabels" }
  rename "docker_security_options" { to = "dockerSecurityOptions" }
  rename "environment_files" { to = "environmentFiles" }
  rename "extra_hosts" { to = "extraHosts" }
  rename "firelens_configuration" { to = "firelensConfiguration" }
  rename "memory_reservation" { to = "memoryReservation" }
  rename "mount_points" { to = "mountPoints" }
  rename "port_mappings" { to = "portMappings" }
  rename "pseudo_terminal" { to = "pseudoTerminal" }
  rename "readonly_root_filesystem" { to = "readonlyRootFilesystem" }
  rename "repository_credentials" { to = "repositoryCredentials" }
  rename "resource_requirements" { to = "resourceRequirements" }
  rename "start_timeout" { to = "startTimeout" }
  rename "stop_timeout" { to = "stopTimeout" }
  rename "system_controls" { to = "systemControls" }
  rename "volumes_from" { to = "volumesFrom" }
  rename "working_directory" { to = "workingDirectory" }
  rename "health_check" { to = "healthCheck" }
  rename "linux_parameters" { to = "linuxParameters" }
  rename "log_configuration" { to = "logConfiguration" }

  note "firelensConfiguration" "mountPoints" "portMappings" "repositoryCredentials" "systemControls" "volumesFrom" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  old_default "cloudwatch_log_group_retention_in_days" { value = 30 }
}

module "modules/service" {
  remove "inference_accelerator" { when = old == {} }

  remove "security_group_rules" {
    when      = old == {}
    otherwise = "split the rules into `security_group_ingress_rules` and `security_group_egress_rules`"
  }

  output "task_definition_family_revision" { report = "version 6 has no such output" }

  note "alarms" "autoscaling_policies" "autoscaling_scheduled_actions" "capacity_provider_strategy" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "container_definition_defaults" "container_definitions" "deployment_circuit_breaker" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "deployment_controller" "ephemeral_storage" "iam_role_statements" "load_balancer" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "ordered_placement_strategy" "placement_constraints" "proxy_configuration" "runtime_platform" "scale" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "service_connect_configuration" "service_registries" "task_definition_placement_constraints" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  note "task_exec_iam_statements" "tasks_iam_role_statements" "timeouts" "triggers" "volume" {
    message = "this now has a stricter type, which drops the keys that it does not name; check the value"
  }

  old_default "task_exec_secret_arns" { value = ["arn:aws:secretsmanager:*:*:secret:*"] }
  old_default "task_exec_ssm_param_arns" { value = ["arn:aws:ssm:*:*:parameter/*"] }

  rename "container_definitions[*].dependencies" { to = "container_definitions[*].dependsOn" }
  rename "container_definitions[*].disable_networking" { to = "container_definitions[*].disableNetworking" }
  rename "container_definitions[*].dns_search_domains" { to = "container_definitions[*].dnsSearchDomains" }
  rename "container_definitions[*].dns_servers" { to = "container_definitions[*].dnsServers" }
  rename "container_definitions[*].docker_labels" { to = "container_definitions[*].dockerLabels" }

  rename "container_definitions[*].docker_security_options" {
    to = "container_definitions[*].dockerSecurityOptions"
  }

  rename "container_definitions[*].environment_files" { to = "container_definitions[*].environmentFiles" }
  rename "container_definitions[*].extra_hosts" { to = "container_definitions[*].extraHosts" }

  rename "container_definitions[*].firelens_configuration" {
    to = "container_definitions[*].firelensConfiguration"
  }

  rename "container_definitions[*].health_check" { to = "container_definitions[*].healthCheck" }
  rename "container_definitions[*].linux_parameters" { to = "container_definitions[*].linuxParameters" }
  rename "container_definitions[*].log_configuration" { to = "container_definitions[*].logConfiguration" }
  rename "container_definitions[*].memory_reservation" { to = "container_definitions[*].memoryReservation" }
  rename "container_definitions[*].mount_points" { to = "container_definitions[*].mountPoints" }
  rename "container_definitions[*].port_mappings" { to = "container_definitions[*].portMappings" }
  rename "container_definitions[*].pseudo_terminal" { to = "container_definitions[*].pseudoTerminal" }

  rename "container_definitions[*].readonly_root_filesystem" {
    to = "container_definitions[*].readonlyRootFilesystem"
  }

  rename "container_definitions[*].repository_credentials" {
    to = "container_definitions[*].repositoryCredentials"
  }

  rename "container_definitions[*].resource_requirements" {
    to = "container_definitions[*].resourceRequirements"
  }

  rename "container_definitions[*].start_timeout" { to = "container_definitions[*].startTimeout" }
  rename "container_definitions[*].stop_timeout" { to = "container_definitions[*].stopTimeout" }
  rename "container_definitions[*].system_controls" { to = "container_definitions[*].systemControls" }
  rename "container_definitions[*].volumes_from" { to = "container_definitions[*].volumesFrom" }
  rename "container_definitions[*].working_directory" { to = "container_definitions[*].workingDirectory" }
}
