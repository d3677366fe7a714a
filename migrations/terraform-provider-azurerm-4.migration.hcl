source  = "hashicorp/azurerm"
version = "4.0.0"

provider "azurerm" {
  note {
    when    = !can(self.subscription_id)
    message = "the provider now needs `subscription_id`, here or as ARM_SUBSCRIPTION_ID"
  }
}

resource "azurerm_analysis_services_server" {
  rename "enable_power_bi_service" { to = "power_bi_service_enabled" }

  default "power_bi_service_enabled" {
    when  = can(self.ipv4_firewall_rule)
    value = false
  }
}

resource "azurerm_api_management" {
  split "policy" {
    to     = "azurerm_api_management_policy"
    import = self.id
    link { api_management_id = self.id }
    rename "policy.xml_content" { to = "xml_content" }
    rename "policy.xml_link" { to = "xml_link" }
  }
}

resource "azurerm_api_management_api" {
  rename "soap_pass_through" {
    to    = "api_type"
    value = old ? "soap" : null
    read  = new == "soap"
  }
}

resource "azurerm_api_management_diagnostic" {
  default "operation_name_format" {
    when  = seen(self.identifier == "applicationinsights")
    value = "Name"
  }
}

resource "azurerm_attestation_provider" {
  remove "policy" {
    when      = false
    otherwise = "use the `_policy_base64` argument of each environment"
  }
}

resource "azurerm_automation_software_update_configuration" {
  remove "operating_system" {}
  attribute "error_meesage" { to = "error_message" }

  rename "linux.classification_included" {
    to    = "linux.classifications_included"
    value = [old]
  }

  rename "windows.classification_included" {
    to    = "windows.classifications_included"
    value = [old]
  }
}

resource "azurerm_bot_channel_web_chat" {
  to_blocks "site_names" {
    to = "site"
    content { name = each.value }
  }
}

resource "azurerm_bot_channels_registration" {
  rename "isolated_network_enabled" {
    to    = "public_network_access_enabled"
    value = !old
    read  = !new
  }
}

resource "azurerm_bot_connection" {
  remove "tags" {}
}

resource "azurerm_cdn_endpoint_custom_domain" {
  rename "user_managed_https.key_vault_certificate_id" {
    when  = refers_to(old, "azurerm_key_vault_certificate.id")
    to    = "user_managed_https.key_vault_secret_id"
    value = beside(old, "secret_id")
  }

  remove "user_managed_https.key_vault_certificate_id" {
    when      = false
    otherwise = "set `key_vault_secret_id` to the certificate's secret"
  }
}

resource "azurerm_cdn_frontdoor_origin" {
  rename "health_probes_enabled" { to = "enabled" }
}

resource "azurerm_cognitive_deployment" {
  rename "scale.type" { to = "scale.name" }
  rename "scale" { to = "sku" }
}

resource "azurerm_consumption_budget_{management_group,resource_group,subscription}" {
  remove "filter.not" {
    when      = false
    otherwise = "remove it: Azure no longer takes a negative filter"
  }
}

resource "azurerm_container_app" {
  report "ingress.custom_domain" { message = "use `azurerm_container_app_custom_domain`, and import that" }
}

resource "azurerm_container_group" {
  remove "container.gpu" "container.gpu_limit" {
    when      = false
    otherwise = "remove it: container groups no longer have GPUs"
  }
}

resource "azurerm_container_registry" {
  unset "encryption" { when = seen(self.encryption.enabled == false) }

  remove "encryption.enabled" {
    when      = old == true
    otherwise = "make the `encryption` block `dynamic` on this value"
  }

  remove "network_rule_set.virtual_network" {
    when      = false
    otherwise = "use a private endpoint"
  }

  rename "trust_policy.enabled" { to = "trust_policy_enabled" }

  default "retention_policy_in_days" {
    when  = can(self.retention_policy) && self.retention_policy.enabled
    value = coalesce(self.retention_policy.days, 7)
  }

  remove "retention_policy" {}
}

resource "azurerm_cosmosdb_account" {
  rename "enable_automatic_failover" { to = "automatic_failover_enabled" }
  rename "enable_free_tier" { to = "free_tier_enabled" }
  rename "enable_multiple_write_locations" { to = "multiple_write_locations_enabled" }

  attribute "connection_strings" {
    report = "read `primary_sql_connection_string`, `primary_mongodb_connection_string` and their kin"
  }

  rename "ip_range_filter" {
    to    = "ip_range_filter"
    value = compact(split(",", old))
    read  = join(",", new)
  }

  note {
    when    = !can(self.minimal_tls_version)
    message = "the least TLS version is now 1.2 by default: set `minimal_tls_version` if the account allows less"
  }
}

resource "azurerm_cosmosdb_sql_container" {
  rename "partition_key_path" {
    to    = "partition_key_paths"
    value = [old]
    read  = new[0]
  }
}

resource "azurerm_dashboard_grafana" {
  require "grafana_major_version" { message = "set it to the version that the instance has now" }
}

resource "azurerm_data_protection_backup_policy_blob_storage" {
  rename "retention_duration" { to = "operational_default_retention_duration" }
}

resource "azurerm_databricks_workspace" {
  default "custom_parameters[*].no_public_ip" { value = false }
}

resource "azurerm_dev_test_lab" {
  remove "storage_type" {}
}

resource "azurerm_dns_zone" {
  unset "soa_record.host_name" {}
}

resource "azurerm_{eventhub_namespace,servicebus_namespace}" {
  # Azure now decides this by the region.
  remove "zone_redundant" {}
}

resource "azurerm_hdinsight_interactive_query_cluster" {
  remove "roles.worker_node.autoscale.capacity" {
    when      = false
    otherwise = "scale by `recurrence`"
  }
}

resource "azurerm_hdinsight_kafka_cluster" {
  unset "roles.kafka_management_node.username" {}
}

resource "azurerm_image" {
  require "os_disk.storage_type" "data_disk.storage_type" {
    message = "set it to the type that the disk has now, or the image is replaced"
  }
}

resource "azurerm_kubernetes_cluster" {
  rename "api_server_authorized_ip_ranges" { to = "api_server_access_profile.authorized_ip_ranges" }
  rename "automatic_channel_upgrade" { to = "automatic_upgrade_channel" }
  rename "node_os_channel_upgrade" { to = "node_os_upgrade_channel" }

  remove "enable_pod_security_policy" {
    when      = old == false
    otherwise = "AKS has no pod security policies: use Azure Policy"
  }

  remove "public_network_access_enabled" "network_profile.docker_bridge_cidr" "storage_profile.disk_driver_version" {}

  rename "api_server_access_profile.vnet_integration_enabled" {
    to = "api_server_access_profile.virtual_network_integration_enabled"
  }

  remove "azure_active_directory_role_based_access_control.managed" {
    when      = old == true
    otherwise = "move the cluster to managed Entra ID integration first"
  }

  remove "azure_active_directory_role_based_access_control.client_app_id" "azure_active_directory_role_based_access_control.server_app_id" "azure_active_directory_role_based_access_control.server_app_secret" {
    when      = false
    otherwise = "move the cluster to managed Entra ID integration first"
  }

  rename "default_node_pool.enable_auto_scaling" { to = "default_node_pool.auto_scaling_enabled" }
  rename "default_node_pool.enable_host_encryption" { to = "default_node_pool.host_encryption_enabled" }
  rename "default_node_pool.enable_node_public_ip" { to = "default_node_pool.node_public_ip_enabled" }

  remove "default_node_pool.custom_ca_trust_enabled" {
    when      = old == false
    otherwise = "use `custom_ca_trust_certificates_base64`"
  }

  remove "default_node_pool.node_taints" {
    when      = old == []
    otherwise = "use `only_critical_addons_enabled`"
  }

  remove "default_node_pool.message_of_the_day" {
    when      = false
    otherwise = "remove it: it is a preview feature, which the provider no longer offers"
  }

  rename "network_profile.ebpf_data_plane" { to = "network_profile.network_data_plane" }

  rename "web_app_routing.dns_zone_id" {
    to    = "web_app_routing.dns_zone_ids"
    value = compact([old])
  }

  default "image_cleaner_interval_hours" {
    when  = can(self.image_cleaner_enabled)
    value = 48
  }

  require "service_mesh_profile.revisions" { message = "list the Istio revisions that the cluster runs" }

  attribute "workload_autoscaler_profile.vertical_pod_autoscaler_controlled_values" "workload_autoscaler_profile.vertical_pod_autoscaler_update_mode" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

resource "azurerm_kubernetes_cluster_node_pool" {
  rename "enable_auto_scaling" { to = "auto_scaling_enabled" }
  rename "enable_host_encryption" { to = "host_encryption_enabled" }
  rename "enable_node_public_ip" { to = "node_public_ip_enabled" }

  remove "custom_ca_trust_enabled" {
    when      = old == false
    otherwise = "use the cluster's `custom_ca_trust_certificates_base64`"
  }

  remove "message_of_the_day" {
    when      = false
    otherwise = "remove it: it is a preview feature, which the provider no longer offers"
  }
}

resource "azurerm_kusto_cluster" {
  remove "engine" {}
}

resource "azurerm_{lb,public_ip}" {
  default "sku" { value = "Basic" }
}

resource "azurerm_{linux_virtual_machine_scale_set,windows_virtual_machine_scale_set}" {
  rename "scale_in_policy" { to = "scale_in.rule" }
  rename "terminate_notification" { to = "termination_notification" }
  rename "gallery_applications.package_reference_id" { to = "gallery_applications.version_id" }
  rename "gallery_applications.configuration_reference_blob_uri" { to = "gallery_applications.configuration_blob_uri" }
  rename "gallery_applications" { to = "gallery_application" }
}

resource "azurerm_{linux,windows}_web_{app,app_slot}" {
  remove "site_config.auto_heal_enabled" {}

  remove "site_config.auto_heal_setting.trigger.slow_request.path" {
    when      = false
    otherwise = "use `slow_request_with_path`"
  }

  rename "site_config.auto_heal_setting.trigger.status_code.win32_status" {
    to = "site_config.auto_heal_setting.trigger.status_code.win32_status_code"
  }
}

resource "azurerm_{linux_web_app,linux_function_app,windows_web_app,windows_web_app_slot,windows_function_app}" {
  require "site_config.health_check_eviction_time_in_min" {
    when    = can(self.site_config.health_check_path)
    message = "it must now be set with `health_check_path`: give the time that the app has now"
  }
}

resource "azurerm_kubernetes_cluster" {
  report "default_node_pool.type" {
    when    = seen(old == "AvailabilitySet")
    message = "availability sets are no longer offered: move the cluster to scale sets first"
  }
}

resource "azurerm_log_analytics_workspace" {
  report "sku" {
    when    = seen(old == "Free")
    message = "the `Free` tier is no longer offered: move the workspace to `PerGB2018` first"
  }
}

resource "azurerm_container_group" {
  set "container.liveness_probe.http_get.scheme" "container.readiness_probe.http_get.scheme" {
    when  = seen(old == "Http" || old == "Https")
    value = lower(old)
  }
}

resource "azurerm_{linux_web_app,linux_web_app_slot}" {
  remove "site_config.application_stack.docker_image" "site_config.application_stack.docker_image_tag" {
    when      = false
    otherwise = "use `docker_image_name`, with the tag, and `docker_registry_url`"
  }
}

resource "azurerm_{windows_web_app,windows_web_app_slot}" {
  remove "site_config.application_stack.docker_container_name" "site_config.application_stack.docker_container_registry" "site_config.application_stack.docker_container_tag" {
    when      = false
    otherwise = "use `docker_image_name`, with the tag, and `docker_registry_url`"
  }

  remove "site_config.application_stack.python_version" {
    when      = false
    otherwise = "use `python = true`"
  }
}

resource "azurerm_log_analytics_cluster" {
  default "size_gb" { value = 1000 }
}

resource "azurerm_logic_app_standard" {
  default "version" { value = "~3" }
}

resource "azurerm_machine_learning_compute_instance" {
  remove "location" {}
}

resource "azurerm_machine_learning_workspace" {
  rename "public_access_behind_virtual_network_enabled" { to = "public_network_access_enabled" }

  note {
    when    = !can(self.public_network_access_enabled)
    message = "public network access is now on by default: set `public_network_access_enabled` to what the workspace has"
  }
}

resource "azurerm_managed_application" {
  remove "parameters" {
    when      = false
    otherwise = "use `parameter_values`, which is JSON"
  }
}

resource "azurerm_{managed_disk,snapshot}" {
  unset "encryption_settings" { when = seen(self.encryption_settings.enabled == false) }

  remove "encryption_settings.enabled" {
    when      = old == true
    otherwise = "make the `encryption_settings` block `dynamic` on this value"
  }
}

resource "azurerm_{management_group,resource_group,resource,subscription}_policy_remediation" {
  rename "policy_definition_id" { to = "policy_definition_reference_id" }
}

resource "azurerm_management_group_policy_remediation" {
  remove "resource_discovery_mode" {}
}

resource "azurerm_maps_account" {
  default "location" { value = "global" }
}

resource "azurerm_{monitor_aad_diagnostic_setting,monitor_diagnostic_setting}" {
  rename "log" { to = "enabled_log" }

  remove "enabled_log.enabled" {
    when      = old == true
    otherwise = "delete the blocks of the logs that are not enabled"
  }
}

resource "azurerm_monitor_action_group" {
  remove "event_hub_receiver.event_hub_id" {
    when      = false
    otherwise = "use `event_hub_name` and `event_hub_namespace`"
  }
}

resource "azurerm_monitor_activity_log_alert" {
  default "location" { value = "global" }
}

resource "azurerm_network_interface" {
  rename "enable_accelerated_networking" { to = "accelerated_networking_enabled" }
  rename "enable_ip_forwarding" { to = "ip_forwarding_enabled" }
}

resource "azurerm_recovery_services_vault_resource_guard_association" {
  remove "name" {}
}

resource "azurerm_redis_cache" {
  rename "enable_non_ssl_port" { to = "non_ssl_port_enabled" }
  rename "redis_configuration.enable_authentication" { to = "redis_configuration.authentication_enabled" }

  set "family" {
    when  = seen(old == "c" || old == "p")
    value = upper(old)
  }
}

resource "azurerm_{redis_enterprise_database,vpn_gateway_nat_rule}" {
  remove "resource_group_name" {}
}

data "azurerm_redis_enterprise_database" {
  remove "resource_group_name" {}
}

resource "azurerm_route_table" {
  rename "disable_bgp_route_propagation" {
    to    = "bgp_route_propagation_enabled"
    value = !old
    read  = !new
  }
}

resource "azurerm_security_center_contact" {
  default "name" { value = "default1" }
}

resource "azurerm_sentinel_alert_rule_scheduled" {
  rename "incident_configuration.create_incident" { to = "incident_configuration.create_incident_enabled" }

  rename "incident_configuration.grouping.group_by_alert_details" {
    to = "incident_configuration.grouping.by_alert_details"
  }

  rename "incident_configuration.grouping.group_by_custom_details" {
    to = "incident_configuration.grouping.by_custom_details"
  }

  rename "incident_configuration.grouping.group_by_entities" { to = "incident_configuration.grouping.by_entities" }
  rename "incident_configuration" { to = "incident" }
}

resource "azurerm_sentinel_automation_rule" {
  remove "condition" {
    when      = false
    otherwise = "use `condition_json`"
  }
}

resource "azurerm_sentinel_data_connector_microsoft_threat_intelligence" {
  remove "bing_safety_phishing_url_lookback_date" {}
}

resource "azurerm_sentinel_log_analytics_workspace_onboarding" {
  rename "workspace_name" {
    when  = refers_to(old, "azurerm_log_analytics_workspace.name")
    to    = "workspace_id"
    value = beside(old, "id")
  }

  remove "workspace_name" "resource_group_name" {
    when      = can(self.workspace_id)
    otherwise = "use `workspace_id`"
  }
}

resource "azurerm_{servicebus_queue,servicebus_topic}" {
  rename "enable_batched_operations" { to = "batched_operations_enabled" }
  rename "enable_express" { to = "express_enabled" }
  rename "enable_partitioning" { to = "partitioning_enabled" }
}

resource "azurerm_servicebus_subscription" {
  rename "enable_batched_operations" { to = "batched_operations_enabled" }
}

resource "azurerm_site_recovery_replicated_vm" {
  remove "network_interface.is_primary" {}
}

resource "azurerm_site_recovery_replication_recovery_plan" {
  remove "recovery_group" {
    when      = false
    otherwise = "use `boot_recovery_group`, `failover_recovery_group` and `shutdown_recovery_group`"
  }
}

resource "azurerm_storage_account" {
  rename "enable_https_traffic_only" { to = "https_traffic_only_enabled" }
  default "cross_tenant_replication_enabled" { value = true }
}

resource "azurerm_storage_share_directory" {
  rename "share_name" {
    when  = refers_to(old, "azurerm_storage_share.name")
    to    = "storage_share_id"
    value = beside(old, "id")
  }

  remove "share_name" "storage_account_name" {
    when      = can(self.storage_share_id)
    otherwise = "use `storage_share_id`"
  }
}

resource "azurerm_storage_table_entity" {
  rename "table_name" {
    when  = refers_to(old, "azurerm_storage_table.name")
    to    = "storage_table_id"
    value = beside(old, "id")
  }

  remove "table_name" "storage_account_name" {
    when      = can(self.storage_table_id)
    otherwise = "use `storage_table_id`"
  }
}

data "azurerm_storage_table_entity" {
  rename "table_name" {
    when  = refers_to(old, "azurerm_storage_table.name")
    to    = "storage_table_id"
    value = beside(old, "id")
  }

  remove "table_name" "storage_account_name" {
    when      = can(self.storage_table_id)
    otherwise = "use `storage_table_id`"
  }
}

resource "azurerm_subnet" {
  rename "enforce_private_link_endpoint_network_policies" {
    to    = "private_endpoint_network_policies"
    value = old ? "Disabled" : "Enabled"
    read  = new == "Disabled"
  }

  rename "enforce_private_link_service_network_policies" {
    to    = "private_link_service_network_policies_enabled"
    value = !old
    read  = !new
  }

  rename "private_endpoint_network_policies_enabled" {
    to    = "private_endpoint_network_policies"
    value = old ? "Enabled" : "Disabled"
    read  = new == "Enabled"
  }

  default "private_endpoint_network_policies" { value = "Enabled" }
}

resource "azurerm_synapse_sql_pool" {
  default "storage_account_type" { value = "GRS" }
}

resource "azurerm_{synapse_sql_pool_vulnerability_assessment,synapse_workspace_vulnerability_assessment}" {
  default "recurring_scans[*].email_subscription_admins_enabled" { value = false }
}

resource "azurerm_synapse_spark_pool" {
  require "spark_version" { message = "set it to the version that the pool has now" }
}

resource "azurerm_synapse_workspace" {
  split "aad_admin" {
    to     = "azurerm_synapse_workspace_aad_admin"
    import = "${self.id}/administrators/activeDirectory"
    link { synapse_workspace_id = self.id }
    rename "aad_admin.login" { to = "login" }
    rename "aad_admin.object_id" { to = "object_id" }
    rename "aad_admin.tenant_id" { to = "tenant_id" }
  }

  split "sql_aad_admin" {
    to     = "azurerm_synapse_workspace_sql_aad_admin"
    import = "${self.id}/sqlAdministrators/activeDirectory"
    link { synapse_workspace_id = self.id }
    rename "sql_aad_admin.login" { to = "login" }
    rename "sql_aad_admin.object_id" { to = "object_id" }
    rename "sql_aad_admin.tenant_id" { to = "tenant_id" }
  }
}

resource "azurerm_virtual_network" {
  rename "subnet.address_prefix" {
    to    = "subnet.address_prefixes"
    value = [old]
  }
}

resource "azurerm_vpn_gateway_nat_rule" {
  to_blocks "external_address_space_mappings" {
    to = "external_mapping"
    content { address_space = each.value }
  }

  to_blocks "internal_address_space_mappings" {
    to = "internal_mapping"
    content { address_space = each.value }
  }
}

resource "azurerm_web_application_firewall_policy" {
  to_blocks "managed_rules.managed_rule_set.rule_group_override.disabled_rules" {
    to = "managed_rules.managed_rule_set.rule_group_override.rule"

    content {
      id      = each.value
      enabled = false
    }
  }
}

resource "azurerm_mariadb_*" {
  report { message = "Azure Database for MariaDB is retired: move the data to an `azurerm_mysql_flexible_server`" }
}

resource "azurerm_mysql_{active_directory_administrator,configuration,database,firewall_rule,server,server_key,virtual_network_rule}" {
  report { message = "MySQL Single Server is retired: move the data to an `azurerm_mysql_flexible_server`" }
}

resource "azurerm_app_service_environment" {
  report {
    message = "the new version has no such type; use `azurerm_app_service_environment_v3`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_data_factory_integration_runtime_managed" {
  report {
    message = "the new version has no such type; use `azurerm_data_factory_integration_runtime_azure_ssis`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_monitor_action_rule_action_group" {
  report {
    message = "the new version has no such type; use `azurerm_monitor_alert_processing_rule_action_group`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_monitor_action_rule_suppression" {
  report {
    message = "the new version has no such type; use `azurerm_monitor_alert_processing_rule_suppression`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_monitor_log_profile" {
  report {
    message = "the new version has no such type; use `azurerm_monitor_diagnostic_setting`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_security_center_server_vulnerability_assessment" {
  report {
    message = "the new version has no such type; use `azurerm_security_center_server_vulnerability_assessment_virtual_machine`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_sql_database" {
  report {
    message = "the new version has no such type; use `azurerm_mssql_database`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_sql_elasticpool" {
  report {
    message = "the new version has no such type; use `azurerm_mssql_elasticpool`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_sql_failover_group" {
  report {
    message = "the new version has no such type; use `azurerm_mssql_failover_group`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_sql_managed_database" {
  report {
    message = "the new version has no such type; use `azurerm_mssql_managed_database`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_sql_managed_instance" {
  report {
    message = "the new version has no such type; use `azurerm_mssql_managed_instance`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_sql_managed_instance_active_directory_administrator" {
  report {
    message = "the new version has no such type; use `azurerm_mssql_managed_instance_active_directory_administrator`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_sql_managed_instance_failover_group" {
  report {
    message = "the new version has no such type; use `azurerm_mssql_managed_instance_failover_group`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_sql_server" {
  report {
    message = "the new version has no such type; use `azurerm_mssql_server`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_template_deployment" {
  report {
    message = "the new version has no such type; use `azurerm_resource_group_template_deployment`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_sql_firewall_rule" {
  change_type {
    to     = "azurerm_mssql_firewall_rule"
    import = "${beside(self.server_name, "id")}/firewallRules/${self.name}"

    rename "server_name" {
      when  = refers_to(old, "azurerm_mssql_server.name")
      to    = "server_id"
      value = beside(old, "id")
    }

    remove "server_name" "resource_group_name" {
      when      = can(self.server_id)
      otherwise = "make its server an `azurerm_mssql_server` first"
    }
  }
}

resource "azurerm_sql_virtual_network_rule" {
  change_type {
    to     = "azurerm_mssql_virtual_network_rule"
    import = "${beside(self.server_name, "id")}/virtualNetworkRules/${self.name}"

    rename "server_name" {
      when  = refers_to(old, "azurerm_mssql_server.name")
      to    = "server_id"
      value = beside(old, "id")
    }

    remove "server_name" "resource_group_name" {
      when      = can(self.server_id)
      otherwise = "make its server an `azurerm_mssql_server` first"
    }
  }
}

resource "azurerm_dashboard" {
  change_type {
    to     = "azurerm_portal_dashboard"
    import = "${beside(self.resource_group_name, "id")}/providers/Microsoft.Portal/dashboards/${self.name}"

    report "resource_group_name" {
      when    = !refers_to(old, "azurerm_resource_group.name")
      message = "the id of its resource group is not at hand"
    }
  }
}

resource "azurerm_sql_active_directory_administrator" {
  report {
    message = "the new version has no such type; use the `azuread_administrator` block of `azurerm_mssql_server`"
  }
}

resource "azurerm_servicebus_namespace_network_rule_set" {
  report { message = "the new version has no such type; use the `network_rule_set` block of the namespace" }
}

resource "azurerm_cdn_frontdoor_route_disable_link_to_default_domain" {
  report { message = "the new version has no such type; use `link_to_default_domain` on the route" }
}

data "azurerm_hybrid_compute_machine" {
  report { message = "the new version has no such type; use `azurerm_arc_machine`" }
}

data "azurerm_sql_server" {
  attribute "fqdn" { to = "fully_qualified_domain_name" }
  change_type { to = "azurerm_mssql_server" }
}

data "azurerm_{sql_database,sql_managed_instance}" {
  report { message = "the new version has no such type; use the `azurerm_mssql_` data source of this name" }
}

data "azurerm_monitor_diagnostic_categories" {
  attribute "logs" { to = "log_category_types" }
}

provider "azurerm" {
  deprecated = true

  rename "skip_provider_registration" {
    to    = "resource_provider_registrations"
    value = old ? "none" : null
  }
}

data "azurerm_cosmosdb_account" {
  attribute "enable_automatic_failover" { to = "automatic_failover_enabled" }
  attribute "enable_free_tier" { to = "free_tier_enabled" }
  attribute "enable_multiple_write_locations" { to = "multiple_write_locations_enabled" }
}

data "azurerm_eventhub_namespace" {
  attribute "zone_redundant" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_kubernetes_cluster" {
  attribute "agent_pool_profile.enable_auto_scaling" { to = "agent_pool_profile.auto_scaling_enabled" }
  attribute "agent_pool_profile.enable_node_public_ip" { to = "agent_pool_profile.node_public_ip_enabled" }

  attribute "azure_active_directory_role_based_access_control.client_app_id" "azure_active_directory_role_based_access_control.managed" "azure_active_directory_role_based_access_control.server_app_id" "storage_profile.disk_driver_version" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "azurerm_kubernetes_cluster_node_pool" {
  attribute "enable_auto_scaling" { to = "auto_scaling_enabled" }
  attribute "enable_node_public_ip" { to = "node_public_ip_enabled" }
}

data "azurerm_linux_web_app" {
  attribute "site_config.auto_heal_setting.trigger.status_code.win32_status" {
    to = "site_config.auto_heal_setting.trigger.status_code.win32_status_code"
  }

  attribute "site_config.application_stack.docker_image" "site_config.application_stack.docker_image_tag" "site_config.auto_heal_enabled" "site_config.auto_heal_setting.trigger.slow_request.path" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "azurerm_monitor_action_group" {
  attribute "event_hub_receiver.event_hub_id" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "azurerm_network_interface" {
  attribute "enable_accelerated_networking" { to = "accelerated_networking_enabled" }
  attribute "enable_ip_forwarding" { to = "ip_forwarding_enabled" }
}

data "azurerm_redis_cache" {
  attribute "enable_non_ssl_port" { to = "non_ssl_port_enabled" }
  attribute "redis_configuration.enable_authentication" { to = "redis_configuration.authentication_enabled" }
}

data "azurerm_servicebus_namespace" {
  attribute "zone_redundant" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_storage_account" {
  attribute "enable_https_traffic_only" { to = "https_traffic_only_enabled" }
}

data "azurerm_subnet" {
  attribute "enforce_private_link_endpoint_network_policies" {
    to   = "private_endpoint_network_policies"
    read = new == "Disabled"
  }

  attribute "enforce_private_link_service_network_policies" {
    to   = "private_link_service_network_policies_enabled"
    read = !new
  }

  attribute "private_endpoint_network_policies_enabled" {
    to   = "private_endpoint_network_policies"
    read = new == "Enabled"
  }
}

data "azurerm_windows_web_app" {
  attribute "site_config.auto_heal_setting.trigger.status_code.win32_status" {
    to = "site_config.auto_heal_setting.trigger.status_code.win32_status_code"
  }

  attribute "site_config.application_stack.docker_container_name" "site_config.application_stack.docker_container_registry" "site_config.application_stack.docker_container_tag" "site_config.auto_heal_enabled" "site_config.auto_heal_setting.trigger.slow_request.path" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

resource "azurerm_{active_directory_domain_service_replica_set,api_management_gateway_api,api_management_group_user}" {
  remove "timeouts.update" {}
}

resource "azurerm_{api_management_product_api,api_management_product_group,api_management_product_tag}" {
  remove "timeouts.update" {}
}

resource "azurerm_{app_service_custom_hostname_binding,app_service_public_certificate,application_insights_api_key}" {
  remove "timeouts.update" {}
}

resource "azurerm_{automation_job_schedule,backup_container_storage_account,cdn_frontdoor_rule_set}" {
  remove "timeouts.update" {}
}

resource "azurerm_{data_protection_backup_policy_blob_storage,data_protection_backup_policy_disk,data_protection_backup_policy_postgresql}" {
  remove "timeouts.update" {}
}

resource "azurerm_{express_route_circuit_authorization,express_route_port_authorization,iothub_consumer_group}" {
  remove "timeouts.update" {}
}

resource "azurerm_{kusto_cluster_principal_assignment,log_analytics_saved_search,machine_learning_inference_cluster}" {
  remove "timeouts.update" {}
}

resource "azurerm_{management_lock,marketplace_agreement,monitor_private_link_scoped_service}" {
  remove "timeouts.update" {}
}

resource "azurerm_{mssql_outbound_firewall_rule,mysql_flexible_database,netapp_snapshot}" {
  remove "timeouts.update" {}
}

resource "azurerm_{network_interface_application_gateway_backend_address_pool_association,network_interface_application_security_group_association,network_interface_backend_address_pool_association}" {
  remove "timeouts.update" {}
}

resource "azurerm_{network_interface_nat_rule_association,network_interface_security_group_association,network_packet_capture}" {
  remove "timeouts.update" {}
}

resource "azurerm_{postgresql_configuration,postgresql_database,postgresql_firewall_rule}" {
  remove "timeouts.update" {}
}

resource "azurerm_{postgresql_flexible_server_active_directory_administrator,redis_linked_server,role_assignment}" {
  remove "timeouts.update" {}
}

resource "azurerm_{site_recovery_fabric,site_recovery_network_mapping,site_recovery_protection_container}" {
  remove "timeouts.update" {}
}

resource "azurerm_{static_site_custom_domain,subnet_nat_gateway_association,subnet_network_security_group_association}" {
  remove "timeouts.update" {}
}

resource "azurerm_{subnet_route_table_association,virtual_desktop_workspace_application_group_association,virtual_hub_bgp_connection}" {
  remove "timeouts.update" {}
}

resource "azurerm_{cosmosdb_notebook_workspace,databox_edge_order,disk_pool}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{disk_pool_iscsi_target,disk_pool_iscsi_target_lun,disk_pool_managed_disk_attachment}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{integration_service_environment,iot_time_series_insights_access_policy,iot_time_series_insights_event_source_eventhub}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{iot_time_series_insights_event_source_iothub,iot_time_series_insights_gen2_environment,iot_time_series_insights_reference_data_set}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{iot_time_series_insights_standard_environment,lab_service_lab,lab_service_plan}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{lab_service_schedule,lab_service_user,logz_monitor}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{logz_sub_account,logz_sub_account_tag_rule,logz_tag_rule}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{media_asset,media_asset_filter,media_content_key_policy}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{media_job,media_live_event,media_live_event_output}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{media_services_account,media_services_account_filter,media_streaming_endpoint}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{media_streaming_locator,media_streaming_policy,media_transform}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{mobile_network,mobile_network_data_network,mobile_network_packet_core_control_plane}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{mobile_network_packet_core_data_plane,mobile_network_service,mobile_network_sim_group}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{mobile_network_sim_policy,mobile_network_site,mobile_network_slice}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{spatial_anchors_account,video_analyzer,video_analyzer_edge_module}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

data "azurerm_{app_service_environment,mariadb_server,monitor_log_profile}" {
  report {
    message = "the new version has no such type, nor the resource of this name: read the object through the type that took its place"
  }
}

data "azurerm_mysql_server" {
  report {
    message = "the new version has no such type, nor the resource of this name: read the object through the type that took its place"
  }
}

data "azurerm_{mobile_network,mobile_network_data_network,mobile_network_packet_core_control_plane}" {
  report { message = "the new version has no such type, and none that takes its place: stop reading it" }
}

data "azurerm_{mobile_network_packet_core_data_plane,mobile_network_service,mobile_network_sim_group}" {
  report { message = "the new version has no such type, and none that takes its place: stop reading it" }
}

data "azurerm_{mobile_network_sim_policy,mobile_network_site,mobile_network_slice}" {
  report { message = "the new version has no such type, and none that takes its place: stop reading it" }
}

data "azurerm_spatial_anchors_account" {
  report { message = "the new version has no such type, and none that takes its place: stop reading it" }
}
