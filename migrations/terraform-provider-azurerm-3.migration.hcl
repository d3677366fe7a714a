source  = "hashicorp/azurerm"
version = "3.0.0"

provider "azurerm" {
  remove "skip_credentials_validation" "use_msal" "features.network" {}
  rename "metadata_url" { to = "metadata_host" }
}

resource "azurerm_api_management" {
  rename "security.enable_triple_des_ciphers" { to = "security.triple_des_ciphers_enabled" }
}

resource "azurerm_api_management_api_operation" {
  remove "request.representation.sample" "response.representation.sample" {
    when      = false
    otherwise = "use an `example` block"
  }
}

resource "azurerm_api_management_custom_domain" {
  rename "proxy" { to = "gateway" }
}

resource "azurerm_api_management_diagnostic" {
  remove "enabled" {}
}

resource "azurerm_app_service_environment" {
  rename "user_whitelisted_ip_ranges" { to = "allowed_user_ip_cidrs" }
}

resource "azurerm_automation_schedule" {
  default "timezone" { value = "UTC" }
}

resource "azurerm_{backup_policy_file_share,backup_policy_vm,backup_protected_vm,log_analytics_linked_service,log_analytics_storage_insights,netapp_snapshot}" {
  # Azure never kept them.
  remove "tags" {}
}

resource "azurerm_batch_pool" {
  rename "start_task.environment" { to = "start_task.common_environment_properties" }
  rename "start_task.max_task_retry_count" { to = "start_task.task_retry_maximum" }
}

resource "azurerm_cdn_endpoint" {
  attribute "host_name" { to = "fqdn" }
}

resource "azurerm_cognitive_account" {
  rename "outbound_network_access_restrited" { to = "outbound_network_access_restricted" }

  to_blocks "network_acls.virtual_network_subnet_ids" {
    to = "network_acls.virtual_network_rules"
    content { subnet_id = each.value }
  }
}

resource "azurerm_container_registry" {
  remove "storage_account_id" {
    when      = false
    otherwise = "the Classic SKU is retired: upgrade the registry first"
  }

  to_blocks "georeplication_locations" {
    to = "georeplications"
    content { location = each.value }
  }
}

resource "azurerm_cosmosdb_account" {
  remove "geo_location.prefix" {}
  attribute "primary_master_key" { to = "primary_key" }
  attribute "primary_readonly_master_key" { to = "primary_readonly_key" }
  attribute "secondary_master_key" { to = "secondary_key" }
  attribute "secondary_readonly_master_key" { to = "secondary_readonly_key" }
}

resource "azurerm_data_factory_dataset_{azure_blob,binary,cosmosdb_sqlapi,delimited_text,http,json,mysql,parquet,postgresql,snowflake,sql_server_table}" {
  rename "data_factory_name" {
    when  = refers_to(old, "azurerm_data_factory.name")
    to    = "data_factory_id"
    value = beside(old, "id")
  }

  remove "data_factory_name" "resource_group_name" {
    when      = can(self.data_factory_id)
    otherwise = "use `data_factory_id`"
  }
}

resource "azurerm_data_factory_linked_service_{azure_blob_storage,azure_databricks,azure_file_storage,azure_function,azure_sql_database,azure_table_storage,cosmosdb,cosmosdb_mongoapi,data_lake_storage_gen2,key_vault,mysql,odata,postgresql,sftp,snowflake,sql_server,synapse,web}" {
  rename "data_factory_name" {
    when  = refers_to(old, "azurerm_data_factory.name")
    to    = "data_factory_id"
    value = beside(old, "id")
  }

  remove "data_factory_name" "resource_group_name" {
    when      = can(self.data_factory_id)
    otherwise = "use `data_factory_id`"
  }
}

resource "azurerm_data_factory_{pipeline,trigger_schedule,integration_runtime_azure,integration_runtime_azure_ssis,integration_runtime_managed,integration_runtime_self_hosted}" {
  rename "data_factory_name" {
    when  = refers_to(old, "azurerm_data_factory.name")
    to    = "data_factory_id"
    value = beside(old, "id")
  }

  remove "data_factory_name" "resource_group_name" {
    when      = can(self.data_factory_id)
    otherwise = "use `data_factory_id`"
  }
}

resource "azurerm_{data_factory_linked_service_odbc,lb_backend_address_pool,lb_outbound_rule,lb_probe,lb_rule}" {
  remove "resource_group_name" {}
}

data "azurerm_lb_rule" {
  remove "resource_group_name" {}
}

resource "azurerm_data_factory_dataset_snowflake" {
  rename "structure_column" { to = "schema_column" }
}

resource "azurerm_data_factory_integration_runtime_self_hosted" {
  attribute "auth_key_1" { to = "primary_authorization_key" }
  attribute "auth_key_2" { to = "secondary_authorization_key" }
}

resource "azurerm_data_lake_{analytics_account,analytics_firewall_rule,store,store_file,store_firewall_rule,store_virtual_network_rule}" {
  report { message = "Data Lake Gen1 is retired: move to a storage account with `is_hns_enabled`" }
}

resource "azurerm_{dedicated_host_group,managed_disk}" {
  rename "zones" {
    to    = "zone"
    value = one(old)
    read  = [new]
  }
}

resource "azurerm_eventgrid_event_subscription" {
  remove "topic_name" {}
  rename "eventhub_endpoint.eventhub_id" { to = "eventhub_endpoint_id" }
  rename "hybrid_connection_endpoint.hybrid_connection_id" { to = "hybrid_connection_endpoint_id" }
}

resource "azurerm_eventhub_namespace_disaster_recovery_config" {
  remove "alternate_name" {}
}

resource "azurerm_firewall" {
  default "sku_name" { value = "AZFW_VNet" }
  default "sku_tier" { value = "Standard" }
}

resource "azurerm_firewall_policy" {
  remove "dns.network_rule_fqdn_enabled" {}
  rename "identity.user_assigned_identity_ids" { to = "identity.identity_ids" }

  attribute "identity.principal_id" "identity.tenant_id" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

resource "azurerm_frontdoor" {
  remove "location" {}

  rename "backend_pools_send_receive_timeout_seconds" {
    to = "backend_pool_settings.backend_pools_send_receive_timeout_seconds"
  }

  rename "enforce_backend_pools_certificate_name_check" {
    to = "backend_pool_settings.enforce_backend_pools_certificate_name_check"
  }
}

resource "azurerm_frontdoor_rules_engine" {
  default "rule[*].match_condition[*].negate_condition" { value = true }
}

resource "azurerm_{function_app,function_app_slot}" {
  remove "client_affinity_enabled" {}
}

resource "azurerm_function_app" {
  default "storage_account_name" {
    when  = refers_to(self.storage_connection_string, "azurerm_storage_account.primary_connection_string")
    value = beside(self.storage_connection_string, "name")
  }

  rename "storage_connection_string" {
    when  = refers_to(old, "azurerm_storage_account.primary_connection_string")
    to    = "storage_account_access_key"
    value = beside(old, "primary_access_key")
  }

  remove "storage_connection_string" {
    when      = false
    otherwise = "use `storage_account_name` and `storage_account_access_key`"
  }
}

resource "azurerm_hdinsight_{hadoop,hbase,interactive_query,kafka,spark}_cluster" {
  remove "gateway.enabled" "roles.worker_node.min_instance_count" {}
}

resource "azurerm_hpc_cache" {
  remove "root_squash_enabled" {
    when      = false
    otherwise = "set it in `default_access_policy.access_rule`"
  }
}

resource "azurerm_iot_security_device_group" {
  rename "allow_rule.connection_to_ip_not_allowed" { to = "allow_rule.connection_to_ips_not_allowed" }
  rename "allow_rule.local_user_not_allowed" { to = "allow_rule.local_users_not_allowed" }
  rename "allow_rule.process_not_allowed" { to = "allow_rule.processes_not_allowed" }
}

resource "azurerm_iothub" {
  remove "ip_filter_rule" {
    when      = false
    otherwise = "use `network_rule_set`"
  }
}

resource "azurerm_iothub_dps" {
  default "linked_hub[*].allocation_weight" { value = 0 }
}

resource "azurerm_iothub_endpoint_{eventhub,servicebus_queue,servicebus_topic,storage_container}" {
  rename "iothub_name" {
    when  = refers_to(old, "azurerm_iothub.name")
    to    = "iothub_id"
    value = beside(old, "id")
  }

  remove "iothub_name" {
    when      = can(self.iothub_id)
    otherwise = "use `iothub_id`"
  }
}

resource "azurerm_key_vault" {
  # Azure has turned soft delete on for every vault.
  remove "soft_delete_enabled" {}
}

resource "azurerm_kubernetes_cluster" {
  rename "private_link_enabled" { to = "private_cluster_enabled" }
  rename "default_node_pool.availability_zones" { to = "default_node_pool.zones" }

  rename "identity.user_assigned_identity_id" {
    to    = "identity.identity_ids"
    value = [old]
    read  = one(new)
  }

  set "network_profile.load_balancer_sku" {
    when  = seen(old == "Standard" || old == "Basic")
    value = lower(old)
  }

  default "role_based_access_control_enabled" {
    when  = !can(self.role_based_access_control)
    value = false
  }

  rename "role_based_access_control.azure_active_directory" { to = "azure_active_directory_role_based_access_control" }
  rename "role_based_access_control.enabled" { to = "role_based_access_control_enabled" }
  remove "addon_profile.kube_dashboard" {}
  rename "addon_profile.azure_policy.enabled" { to = "azure_policy_enabled" }
  rename "addon_profile.http_application_routing.enabled" { to = "http_application_routing_enabled" }
  rename "addon_profile.open_service_mesh.enabled" { to = "open_service_mesh_enabled" }
  unset "addon_profile.aci_connector_linux" { when = seen(self.addon_profile.aci_connector_linux.enabled == false) }

  remove "addon_profile.aci_connector_linux.enabled" {
    when      = old == true
    otherwise = "move the block out of `addon_profile`, and make it `dynamic` on this value"
  }

  rename "addon_profile.aci_connector_linux" {
    when = !can(self.addon_profile.aci_connector_linux.enabled)
    to   = "aci_connector_linux"
  }

  unset "addon_profile.oms_agent" { when = seen(self.addon_profile.oms_agent.enabled == false) }

  remove "addon_profile.oms_agent.enabled" {
    when      = old == true
    otherwise = "move the block out of `addon_profile`, and make it `dynamic` on this value"
  }

  rename "addon_profile.oms_agent" {
    when = !can(self.addon_profile.oms_agent.enabled)
    to   = "oms_agent"
  }

  unset "addon_profile.ingress_application_gateway" {
    when = seen(self.addon_profile.ingress_application_gateway.enabled == false)
  }

  remove "addon_profile.ingress_application_gateway.enabled" {
    when      = old == true
    otherwise = "move the block out of `addon_profile`, and make it `dynamic` on this value"
  }

  rename "addon_profile.ingress_application_gateway" {
    when = !can(self.addon_profile.ingress_application_gateway.enabled)
    to   = "ingress_application_gateway"
  }

  unset "addon_profile.azure_keyvault_secrets_provider" {
    when = seen(self.addon_profile.azure_keyvault_secrets_provider.enabled == false)
  }

  remove "addon_profile.azure_keyvault_secrets_provider.enabled" {
    when      = old == true
    otherwise = "move the block out of `addon_profile`, and make it `dynamic` on this value"
  }

  rename "addon_profile.azure_keyvault_secrets_provider" {
    when = !can(self.addon_profile.azure_keyvault_secrets_provider.enabled)
    to   = "key_vault_secrets_provider"
  }

  unset "addon_profile" { when = seen(old == [{}]) }
}

resource "azurerm_kubernetes_cluster_node_pool" {
  rename "availability_zones" { to = "zones" }
}

resource "azurerm_kusto_cluster" {
  rename "enable_auto_stop" { to = "auto_stop_enabled" }
  rename "enable_disk_encryption" { to = "disk_encryption_enabled" }
  rename "enable_purge" { to = "purge_enabled" }
  rename "enable_streaming_ingest" { to = "streaming_ingestion_enabled" }
}

resource "azurerm_lb" {
  rename "frontend_ip_configuration.availability_zone" {
    to    = "frontend_ip_configuration.zones"
    value = old == "No-Zone" ? null : (old == "Zone-Redundant" ? ["1", "2", "3"] : [old])
  }
}

resource "azurerm_{public_ip,public_ip_prefix}" {
  report {
    when    = seen(self.sku == "Standard") && !can(self.availability_zone) && !can(self.zones)
    message = "set `zones` to those that it has now, or it is replaced: a Standard address is no longer in every zone by default"
  }

  rename "availability_zone" {
    to    = "zones"
    value = old == "No-Zone" ? null : (old == "Zone-Redundant" ? ["1", "2", "3"] : [old])
  }
}

resource "azurerm_lb_backend_address_pool" {
  remove "backend_address" {
    when      = false
    otherwise = "use `azurerm_lb_backend_address_pool_address`"
  }
}

resource "azurerm_lb_rule" {
  rename "backend_address_pool_id" {
    to    = "backend_address_pool_ids"
    value = [old]
    read  = one(new)
  }
}

resource "azurerm_{linux_virtual_machine_scale_set,windows_virtual_machine_scale_set,orchestrated_virtual_machine_scale_set}" {
  rename "data_disk.disk_iops_read_write" { to = "data_disk.ultra_ssd_disk_iops_read_write" }
  rename "data_disk.disk_mbps_read_write" { to = "data_disk.ultra_ssd_disk_mbps_read_write" }
}

resource "azurerm_load_test" {
  attribute "dataplane_uri" { to = "data_plane_uri" }
}

resource "azurerm_log_analytics_linked_service" {
  remove "linked_service_name" {}
  rename "resource_id" { to = "read_access_id" }

  rename "workspace_name" {
    when  = refers_to(old, "azurerm_log_analytics_workspace.name")
    to    = "workspace_id"
    value = beside(old, "id")
  }

  remove "workspace_name" {
    when      = can(self.workspace_id)
    otherwise = "use `workspace_id`"
  }
}

resource "azurerm_log_analytics_workspace" {
  rename "reservation_capcity_in_gb_per_day" { to = "reservation_capacity_in_gb_per_day" }
  attribute "portal_url" { report = "the new version no longer has this attribute: stop reading it" }
}

resource "azurerm_maintenance_configuration" {
  require "scope" { message = "choose the scope that the configuration has now" }
}

resource "azurerm_management_group" {
  rename "group_id" { to = "name" }
}

data "azurerm_management_group" {
  rename "group_id" { to = "name" }
  attribute "subscription_ids" { read = toset(new) }
}

resource "azurerm_{mariadb_server,mysql_server,postgresql_server}" {
  rename "ssl_enforcement" {
    to    = "ssl_enforcement_enabled"
    value = lower(old) == "enabled"
    read  = new ? "Enabled" : "Disabled"
  }

  rename "storage_profile.storage_mb" { to = "storage_mb" }
  rename "storage_profile.backup_retention_days" { to = "backup_retention_days" }

  rename "storage_profile.auto_grow" {
    to    = "auto_grow_enabled"
    value = lower(old) == "enabled"
  }

  rename "storage_profile.geo_redundant_backup" {
    to    = "geo_redundant_backup_enabled"
    value = lower(old) == "enabled"
  }
}

resource "azurerm_{mysql_server,postgresql_server}" {
  default "ssl_minimal_tls_version_enforced" { value = "TLSEnforcementDisabled" }
}

resource "azurerm_{mssql_database,mssql_server,sql_database,sql_server}" {
  remove "extended_auditing_policy" {
    when      = false
    otherwise = "use `azurerm_mssql_server_extended_auditing_policy` or `azurerm_mssql_database_extended_auditing_policy`, and import that"
  }
}

resource "azurerm_{mssql_database,sql_database}" {
  remove "threat_detection_policy.use_server_default" {}
}

resource "azurerm_mssql_database" {
  set "storage_account_type" {
    when  = seen(old == "GRS" || old == "LRS" || old == "ZRS")
    value = old == "GRS" ? "Geo" : (old == "LRS" ? "Local" : "Zone")
  }
}

resource "azurerm_mssql_server" {
  remove "foo" {}
  rename "identity.user_assigned_identity_ids" { to = "identity.identity_ids" }
  default "minimum_tls_version" { value = "Disabled" }
}

resource "azurerm_nat_gateway" {
  remove "public_ip_address_ids" "public_ip_prefix_ids" {
    when      = false
    otherwise = "use `azurerm_nat_gateway_public_ip_association` or its `_prefix_` twin, and import that"
  }
}

resource "azurerm_netapp_volume" {
  remove "export_policy_rule.cifs_enabled" "export_policy_rule.nfsv3_enabled" "export_policy_rule.nfsv4_enabled" {
    when      = false
    otherwise = "list the protocol in `protocols_enabled`"
  }
}

resource "azurerm_network_connection_monitor" {
  remove "auto_start" "interval_in_seconds" "destination" "source" {
    when      = false
    otherwise = "use `endpoint`, `test_configuration` and `test_group`"
  }

  rename "endpoint.virtual_machine_id" { to = "endpoint.target_resource_id" }
}

resource "azurerm_network_interface" {
  set "ip_configuration.private_ip_address_allocation" {
    when  = seen(old == "dynamic" || old == "static")
    value = title(old)
  }
}

resource "azurerm_network_security_rule" {
  set "protocol" "access" "direction" {
    when  = seen(contains(["tcp", "TCP", "udp", "UDP", "icmp", "ICMP", "allow", "deny", "inbound", "outbound"], old))
    value = title(lower(old))
  }
}

resource "azurerm_network_security_group" {
  set "security_rule.protocol" "security_rule.access" "security_rule.direction" {
    when  = seen(contains(["tcp", "TCP", "udp", "UDP", "icmp", "ICMP", "allow", "deny", "inbound", "outbound"], old))
    value = title(lower(old))
  }
}

resource "azurerm_{lb_rule,lb_nat_rule,lb_nat_pool,lb_probe}" {
  set "protocol" {
    when  = seen(contains(["tcp", "TCP", "udp", "UDP", "http", "HTTP", "https", "HTTPS", "all"], old))
    value = title(lower(old))
  }
}

resource "azurerm_{lb,public_ip,container_registry,eventhub_namespace,servicebus_namespace,recovery_services_vault}" {
  set "sku" {
    when  = seen(contains(["basic", "standard", "premium"], old))
    value = title(old)
  }
}

resource "azurerm_container_group" {
  set "ip_address_type" "os_type" {
    when  = seen(contains(["public", "private", "linux", "windows"], old))
    value = title(old)
  }
}

resource "azurerm_network_watcher_flow_log" {
  require "name" { message = "set it to the name that the flow log has now, or it is replaced" }
}

resource "azurerm_{policy_definition,policy_set_definition}" {
  rename "management_group_name" {
    when  = refers_to(old, "azurerm_management_group.name")
    to    = "management_group_id"
    value = beside(old, "id")
  }

  remove "management_group_name" {
    when      = can(self.management_group_id)
    otherwise = "use `management_group_id`"
  }
}

data "azurerm_policy_definition" {
  rename "management_group_id" { to = "management_group_name" }
}

resource "azurerm_policy_set_definition" {
  remove "policy_definitions" {
    when      = false
    otherwise = "use a `policy_definition_reference` block for each"
  }

  remove "policy_definition_reference.parameters" {
    when      = false
    otherwise = "use `parameter_values`, which is JSON"
  }
}

resource "azurerm_policy_virtual_machine_configuration_assignment" {
  remove "configuration.name" {}
}

resource "azurerm_purview_account" {
  remove "sku_name" {}
}

resource "azurerm_redis_cache" {
  default "minimum_tls_version" { value = "1.0" }
}

resource "azurerm_sentinel_alert_rule_ms_security_incident" {
  rename "text_whitelist" { to = "display_name_filter" }
}

resource "azurerm_sentinel_alert_rule_scheduled" {
  rename "incident_configuration.grouping.group_by" { to = "incident_configuration.grouping.group_by_entities" }
}

resource "azurerm_{servicebus_namespace_authorization_rule,servicebus_namespace_network_rule_set,servicebus_queue,servicebus_topic}" {
  rename "namespace_name" {
    when  = refers_to(old, "azurerm_servicebus_namespace.name")
    to    = "namespace_id"
    value = beside(old, "id")
  }

  remove "namespace_name" "resource_group_name" {
    when      = can(self.namespace_id)
    otherwise = "use `namespace_id`"
  }
}

resource "azurerm_servicebus_queue_authorization_rule" {
  rename "queue_name" {
    when  = refers_to(old, "azurerm_servicebus_queue.name")
    to    = "queue_id"
    value = beside(old, "id")
  }

  remove "queue_name" "namespace_name" "resource_group_name" {
    when      = can(self.queue_id)
    otherwise = "use `queue_id`"
  }
}

resource "azurerm_{servicebus_subscription,servicebus_topic_authorization_rule}" {
  rename "topic_name" {
    when  = refers_to(old, "azurerm_servicebus_topic.name")
    to    = "topic_id"
    value = beside(old, "id")
  }

  remove "topic_name" "namespace_name" "resource_group_name" {
    when      = can(self.topic_id)
    otherwise = "use `topic_id`"
  }
}

resource "azurerm_servicebus_subscription_rule" {
  rename "subscription_name" {
    when  = refers_to(old, "azurerm_servicebus_subscription.name")
    to    = "subscription_id"
    value = beside(old, "id")
  }

  remove "subscription_name" "topic_name" "namespace_name" "resource_group_name" {
    when      = can(self.subscription_id)
    otherwise = "use `subscription_id`"
  }
}

resource "azurerm_signalr_service" {
  remove "features" {
    when      = false
    otherwise = "use `connectivity_logs_enabled`, `messaging_logs_enabled`, `live_trace` and `service_mode`"
  }
}

resource "azurerm_spring_cloud_java_deployment" {
  rename "cpu" { to = "quota.cpu" }

  rename "memory_in_gb" {
    to    = "quota.memory"
    value = "${old}Gi"
  }
}

resource "azurerm_spring_cloud_service" {
  remove "trace.instrumentation_key" {
    when      = false
    otherwise = "use `connection_string`"
  }
}

resource "azurerm_storage_account" {
  default "allow_blob_public_access" { value = false }
  rename "allow_blob_public_access" { to = "allow_nested_items_to_be_public" }
  default "min_tls_version" { value = "TLS1_0" }
}

resource "azurerm_storage_account_network_rules" {
  rename "storage_account_name" {
    when  = refers_to(old, "azurerm_storage_account.name")
    to    = "storage_account_id"
    value = beside(old, "id")
  }

  remove "storage_account_name" "resource_group_name" {
    when      = can(self.storage_account_id)
    otherwise = "use `storage_account_id`"
  }
}

resource "azurerm_storage_blob_inventory_policy" {
  remove "storage_container_name" {
    when      = false
    otherwise = "set it in each of the `rules`"
  }
}

resource "azurerm_storage_share" {
  default "quota" { value = 5120 }
}

resource "azurerm_subnet" {
  rename "address_prefix" {
    to    = "address_prefixes"
    value = [old]
    read  = new[0]
  }
}

resource "azurerm_synapse_workspace_key" {
  rename "cusomter_managed_key_name" { to = "customer_managed_key_name" }
}

resource "azurerm_virtual_desktop_host_pool" {
  remove "registration_info" {
    when      = false
    otherwise = "use `azurerm_virtual_desktop_host_pool_registration_info`"
  }
}

resource "azurerm_virtual_hub_connection" {
  remove "hub_to_vitual_network_traffic_allowed" "vitual_network_to_hub_gateways_traffic_allowed" {}
}

resource "azurerm_virtual_network" {
  remove "vm_protection_enabled" {}
}

resource "azurerm_virtual_network_gateway" {
  remove "bgp_settings.peering_address" {}
}

resource "azurerm_virtual_wan" {
  remove "allow_vnet_to_vnet_traffic" {}
}

resource "azurerm_vpn_gateway_connection" {
  rename "routing.propagated_route_tables" { to = "routing.propagated_route_table.route_table_ids" }
}

resource "azurerm_vpn_server_configuration" {
  rename "radius_server" { to = "radius" }
}

resource "azurerm_api_management_property" {
  report {
    message = "the new version has no such type; use `azurerm_api_management_named_value`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_cost_management_export_resource_group" {
  report {
    message = "the new version has no such type; use `azurerm_resource_group_cost_management_export`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_kusto_database_principal" {
  report {
    message = "the new version has no such type; use `azurerm_kusto_database_principal_assignment`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_packet_capture" {
  report {
    message = "the new version has no such type; use `azurerm_network_packet_capture`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_policy_assignment" {
  report {
    message = "the new version has no such type; use `azurerm_resource_policy_assignment` or `azurerm_resource_group_policy_assignment` or `azurerm_subscription_policy_assignment` or `azurerm_management_group_policy_assignment`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_policy_remediation" {
  report {
    message = "the new version has no such type; use `azurerm_resource_policy_remediation` or `azurerm_resource_group_policy_remediation` or `azurerm_subscription_policy_remediation` or `azurerm_management_group_policy_remediation`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_security_center_assessment_metadata" {
  report {
    message = "the new version has no such type; use `azurerm_security_center_assessment_policy`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_storage_disks_pool" {
  report {
    message = "the new version has no such type; use `azurerm_disk_pool`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_traffic_manager_endpoint" {
  report {
    message = "the new version has no such type; use `azurerm_traffic_manager_azure_endpoint` or `azurerm_traffic_manager_external_endpoint` or `azurerm_traffic_manager_nested_endpoint`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_virtual_machine_configuration_policy_assignment" {
  report {
    message = "the new version has no such type; use `azurerm_policy_virtual_machine_configuration_assignment`: drop the old address from the state, and import the object"
  }
}

data "azurerm_function_app_host_keys" {
  attribute "master_key" { to = "primary_key" }
}

data "azurerm_public_ips" {
  rename "attached" {
    to    = "attachment_status"
    value = old ? "Attached" : "Unattached"
  }
}

data "azurerm_storage_account_sas" {
  default "permissions.filter" { value = false }
  default "permissions.tag" { value = false }
}

resource "azurerm_postgresql_flexible_server" {
  attribute "cmk_enabled" { report = "the new version no longer has this attribute: stop reading it" }
}

resource "azurerm_redis_enterprise_cluster" {
  attribute "version" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_backup_policy_file_share" {
  attribute "tags" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_backup_policy_vm" {
  attribute "tags" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_batch_pool" {
  attribute "start_task.environment" { to = "start_task.common_environment_properties" }
  attribute "start_task.max_task_retry_count" { to = "start_task.task_retry_maximum" }
}

data "azurerm_container_registry" {
  attribute "storage_account_id" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_cosmosdb_account" {
  attribute "primary_master_key" { to = "primary_key" }
  attribute "primary_readonly_master_key" { to = "primary_readonly_key" }
  attribute "secondary_master_key" { to = "secondary_key" }
  attribute "secondary_readonly_master_key" { to = "secondary_readonly_key" }
}

data "azurerm_key_vault" {
  attribute "soft_delete_enabled" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_kubernetes_cluster" {
  attribute "identity.user_assigned_identity_id" {
    to   = "identity.identity_ids"
    read = one(new)
  }

  attribute "private_link_enabled" { to = "private_cluster_enabled" }

  attribute "addon_profile" "agent_pool_profile.availability_zones" "role_based_access_control" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "azurerm_kubernetes_cluster_node_pool" {
  attribute "availability_zones" { to = "zones" }
}

data "azurerm_log_analytics_workspace" {
  attribute "portal_url" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_mssql_server" {
  attribute "identity.user_assigned_identity_ids" { to = "identity.identity_ids" }
}

data "azurerm_netapp_volume" {
  attribute "data_protection_replication.replication_schedule" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "azurerm_postgresql_flexible_server" {
  attribute "cmk_enabled" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_storage_account" {
  attribute "allow_blob_public_access" { to = "allow_nested_items_to_be_public" }
}

resource "azurerm_{data_share_dataset_data_lake_gen1,devspace_controller,hdinsight_ml_services_cluster}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{hdinsight_rserver_cluster,hdinsight_storm_cluster,service_fabric_mesh_application}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

resource "azurerm_{service_fabric_mesh_local_network,service_fabric_mesh_secret,service_fabric_mesh_secret_value}" {
  report {
    message = "the new version has no such type, and none that takes its place: drop it from the state with the old provider, then delete the block"
  }
}

data "azurerm_data_lake_store" {
  report {
    message = "the new version has no such type, nor the resource of this name: read the object through the type that took its place"
  }
}

data "azurerm_data_share_dataset_data_lake_gen1" {
  report { message = "the new version has no such type, and none that takes its place: stop reading it" }
}
