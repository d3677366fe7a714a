source  = "hashicorp/azurerm"
version = "2.0.0"

provider "azurerm" {
  add {
    when = !can(self.features)
    features {}
  }
}

resource "azurerm_api_management" {
  rename "security.disable_backend_ssl30" { to = "security.enable_backend_ssl30" }
  rename "security.disable_backend_tls10" { to = "security.enable_backend_tls10" }
  rename "security.disable_backend_tls11" { to = "security.enable_backend_tls11" }
  rename "security.disable_frontend_ssl30" { to = "security.enable_frontend_ssl30" }
  rename "security.disable_frontend_tls10" { to = "security.enable_frontend_tls10" }
  rename "security.disable_frontend_tls11" { to = "security.enable_frontend_tls11" }
  rename "security.disable_triple_des_ciphers" { to = "security.enable_triple_des_ciphers" }
  rename "security.disable_triple_des_chipers" { to = "security.enable_triple_des_ciphers" }

  default "sku_name" {
    when  = can(self.sku)
    value = "${self.sku.name}_${coalesce(self.sku.capacity, 1)}"
  }

  remove "sku" {}
}

resource "azurerm_{app_service,app_service_slot}" {
  remove "site_config.ip_restriction.subnet_mask" {
    when      = false
    otherwise = "write `ip_address` as a CIDR block"
  }
}

resource "azurerm_{app_service,app_service_slot,function_app}" {
  remove "site_config.virtual_network_name" {
    when      = false
    otherwise = "use `azurerm_app_service_virtual_network_swift_connection`"
  }
}

resource "azurerm_function_app" {
  rename "site_config.ip_restriction.subnet_id" { to = "site_config.ip_restriction.virtual_network_subnet_id" }
}

resource "azurerm_app_service_plan" {
  rename "properties.app_service_environment_id" { to = "app_service_environment_id" }
  rename "properties.reserved" { to = "reserved" }
  rename "properties.per_site_scaling" { to = "per_site_scaling" }
}

resource "azurerm_application_gateway" {
  rename "disabled_ssl_protocols" { to = "ssl_policy.disabled_protocols" }
  rename "backend_address_pool.fqdn_list" { to = "backend_address_pool.fqdns" }
  rename "backend_address_pool.ip_address_list" { to = "backend_address_pool.ip_addresses" }
}

resource "azurerm_{automation_account,key_vault,notification_hub_namespace,relay_namespace}" {
  rename "sku.name" { to = "sku_name" }
}

resource "azurerm_{automation_credential,automation_runbook,automation_schedule}" {
  rename "account_name" { to = "automation_account_name" }
}

resource "azurerm_availability_set" {
  default "managed" { value = false }
}

resource "azurerm_{cognitive_account,devspace_controller,mariadb_server,mysql_server,postgresql_server}" {
  default "sku_name" {
    when  = can(self.sku)
    value = self.sku.name
  }

  remove "sku" {}
}

resource "azurerm_container_group" {
  remove "container.command" {
    when      = false
    otherwise = "use `commands`, a list"
  }

  rename "container.port" { to = "container.ports.port" }
  rename "container.protocol" { to = "container.ports.protocol" }
}

resource "azurerm_container_registry" {
  remove "storage_account" {}
}

resource "azurerm_cosmosdb_account" {
  remove "failover_policy" {
    when      = false
    otherwise = "use a `geo_location` block for each region"
  }
}

resource "azurerm_cosmosdb_mongo_collection" {
  remove "indexes" {
    when      = false
    otherwise = "use an `index` block for each"
  }
}

resource "azurerm_dns_cname_record" {
  rename "records" { to = "record" }
}

resource "azurerm_dns_ns_record" {
  to_argument "record" {
    to    = "records"
    value = old[*].nsdname
  }
}

resource "azurerm_dns_zone" {
  remove "zone_type" {
    when      = old == "Public"
    otherwise = "use `azurerm_private_dns_zone`"
  }

  remove "registration_virtual_network_ids" "resolution_virtual_network_ids" {
    when      = false
    otherwise = "use `azurerm_private_dns_zone_virtual_network_link`"
  }
}

resource "azurerm_{eventhub,eventhub_authorization_rule,eventhub_consumer_group,eventhub_namespace_authorization_rule,lb_backend_address_pool,lb_nat_pool,lb_nat_rule,lb_probe,lb_rule,servicebus_queue,servicebus_subscription,servicebus_topic}" {
  remove "location" {}
}

resource "azurerm_eventhub_namespace" {
  remove "kafka_enabled" {}
}

resource "azurerm_firewall" {
  rename "ip_configuration.internal_public_ip_address_id" { to = "ip_configuration.public_ip_address_id" }
}

resource "azurerm_frontdoor" {
  remove "frontend_endpoint.custom_https_provisioning_enabled" "frontend_endpoint.custom_https_configuration" {
    when      = false
    otherwise = "use `azurerm_frontdoor_custom_https_configuration`"
  }

  default "routing_rule[*].forwarding_configuration[*].cache_enabled" { value = true }
  default "routing_rule[*].forwarding_configuration[*].cache_query_parameter_strip_directive" { value = "StripNone" }
  default "routing_rule[*].forwarding_configuration[*].forwarding_protocol" { value = "MatchRequest" }
}

resource "azurerm_{iothub,iothub_dps}" {
  remove "sku.tier" {}
}

resource "azurerm_key_vault_access_policy" {
  rename "vault_name" {
    when  = refers_to(old, "azurerm_key_vault.name")
    to    = "key_vault_id"
    value = beside(old, "id")
  }

  remove "vault_name" "resource_group_name" {
    when      = can(self.key_vault_id)
    otherwise = "use `key_vault_id`"
  }
}

resource "azurerm_{key_vault_certificate,key_vault_key,key_vault_secret}" {
  rename "vault_uri" {
    when  = refers_to(old, "azurerm_key_vault.vault_uri")
    to    = "key_vault_id"
    value = beside(old, "id")
  }

  remove "vault_uri" {
    when      = can(self.key_vault_id)
    otherwise = "use `key_vault_id`"
  }
}

data "azurerm_{key_vault_key,key_vault_secret}" {
  rename "vault_uri" {
    when  = refers_to(old, "azurerm_key_vault.vault_uri")
    to    = "key_vault_id"
    value = beside(old, "id")
  }

  remove "vault_uri" {
    when      = can(self.key_vault_id)
    otherwise = "use `key_vault_id`"
  }
}

resource "azurerm_kubernetes_cluster" {
  remove "agent_pool_profile" {
    when      = false
    otherwise = "use `default_node_pool` for the first pool, and `azurerm_kubernetes_cluster_node_pool` for the others"
  }

  default "network_profile[*].load_balancer_sku" { value = "basic" }
}

resource "azurerm_log_analytics_linked_service" {
  rename "linked_service_properties.resource_id" { to = "resource_id" }
}

resource "azurerm_monitor_metric_alert" {
  default "auto_mitigate" { value = false }
}

resource "azurerm_network_connection_monitor" {
  rename "network_watcher_name" {
    when  = refers_to(old, "azurerm_network_watcher.name")
    to    = "network_watcher_id"
    value = beside(old, "id")
  }

  remove "network_watcher_name" "resource_group_name" {
    when      = can(self.network_watcher_id)
    otherwise = "use `network_watcher_id`"
  }
}

resource "azurerm_network_interface" {
  remove "internal_fqdn" {}

  remove "network_security_group_id" {
    when      = false
    otherwise = "use `azurerm_network_interface_security_group_association`, and import that"
  }

  remove "ip_configuration.application_gateway_backend_address_pools_ids" "ip_configuration.application_security_group_ids" "ip_configuration.load_balancer_backend_address_pools_ids" "ip_configuration.load_balancer_inbound_nat_rules_ids" {
    when      = false
    otherwise = "use the matching `azurerm_network_interface_*_association`, and import that"
  }
}

resource "azurerm_network_interface_application_security_group_association" {
  remove "ip_configuration_name" {}
}

resource "azurerm_public_ip" {
  rename "public_ip_address_allocation" {
    to    = "allocation_method"
    value = title(old)
    read  = new
  }
}

resource "azurerm_servicebus_queue" {
  remove "support_ordering" {}
}

resource "azurerm_servicebus_subscription" {
  rename "dead_lettering_on_filter_evaluation_exceptions" { to = "dead_lettering_on_filter_evaluation_error" }
}

resource "azurerm_servicebus_topic" {
  remove "enable_filtering_messages_before_publishing" {}
}

resource "azurerm_storage_account" {
  default "account_kind" { value = "Storage" }
  remove "enable_blob_encryption" "enable_file_encryption" {}

  remove "account_encryption_source" {
    when      = old == "Microsoft.Storage"
    otherwise = "use `azurerm_storage_account_customer_managed_key`"
  }

  remove "enable_advanced_threat_protection" {
    when      = old == false
    otherwise = "use `azurerm_advanced_threat_protection`"
  }

  remove "account_type" {
    when      = false
    otherwise = "use `account_tier` and `account_replication_type`"
  }
}

resource "azurerm_storage_blob" {
  remove "attempts" {}
}

resource "azurerm_{storage_blob,storage_container,storage_queue,storage_share,storage_table}" {
  remove "resource_group_name" {}
}

resource "azurerm_subnet" {
  remove "ip_configurations" {}

  remove "network_security_group_id" {
    when      = false
    otherwise = "use `azurerm_subnet_network_security_group_association`, and import that"
  }

  remove "route_table_id" {
    when      = false
    otherwise = "use `azurerm_subnet_route_table_association`, and import that"
  }
}

resource "azurerm_virtual_machine_extension" {
  remove "location" {}

  rename "virtual_machine_name" {
    when  = refers_to(old, "azurerm_virtual_machine.name")
    to    = "virtual_machine_id"
    value = beside(old, "id")
  }

  remove "virtual_machine_name" "resource_group_name" {
    when      = can(self.virtual_machine_id)
    otherwise = "use `virtual_machine_id`"
  }
}

resource "azurerm_virtual_wan" {
  remove "security_provider_name" {}
}

resource "azurerm_autoscale_setting" {
  report {
    message = "the new version has no such type; use `azurerm_monitor_autoscale_setting`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_connection_monitor" {
  report {
    message = "the new version has no such type; use `azurerm_network_connection_monitor`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_container_service" {
  report {
    message = "the new version has no such type; use `azurerm_kubernetes_cluster`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_ddos_protection_plan" {
  report {
    message = "the new version has no such type; use `azurerm_network_ddos_protection_plan`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_iot_dps" {
  report {
    message = "the new version has no such type; use `azurerm_iothub_dps`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_iot_dps_certificate" {
  report {
    message = "the new version has no such type; use `azurerm_iothub_dps_certificate`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_log_analytics_workspace_linked_service" {
  report {
    message = "the new version has no such type; use `azurerm_log_analytics_linked_service`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_metric_alertrule" {
  report {
    message = "the new version has no such type; use `azurerm_monitor_metric_alert`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_monitor_metric_alertrule" {
  report {
    message = "the new version has no such type; use `azurerm_monitor_metric_alert`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_private_link_endpoint" {
  report {
    message = "the new version has no such type; use `azurerm_private_endpoint`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_recovery_network_mapping" {
  report {
    message = "the new version has no such type; use `azurerm_site_recovery_network_mapping`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_recovery_replicated_vm" {
  report {
    message = "the new version has no such type; use `azurerm_site_recovery_replicated_vm`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_recovery_services_fabric" {
  report {
    message = "the new version has no such type; use `azurerm_site_recovery_fabric`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_recovery_services_protected_vm" {
  report {
    message = "the new version has no such type; use `azurerm_backup_protected_vm`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_recovery_services_protection_container" {
  report {
    message = "the new version has no such type; use `azurerm_site_recovery_protection_container`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_recovery_services_protection_container_mapping" {
  report {
    message = "the new version has no such type; use `azurerm_site_recovery_protection_container_mapping`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_recovery_services_protection_policy_vm" {
  report {
    message = "the new version has no such type; use `azurerm_backup_policy_vm`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_recovery_services_replication_policy" {
  report {
    message = "the new version has no such type; use `azurerm_site_recovery_replication_policy`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_scheduler_job" {
  report {
    message = "the new version has no such type; use `azurerm_logic_app_workflow`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_scheduler_job_collection" {
  report {
    message = "the new version has no such type; use `azurerm_logic_app_workflow`: drop the old address from the state, and import the object"
  }
}

resource "azurerm_azuread_*" {
  report {
    message = "the new version has no such type; use the resource of this name in the azuread provider, and import the object as that"
  }
}

data "azurerm_azuread_*" {
  report { message = "the new version has no such type; use the data source of this name in the azuread provider" }
}

data "azurerm_builtin_role_definition" {
  change_type { to = "azurerm_role_definition" }
}

data "azurerm_private_link_endpoint_connection" {
  change_type { to = "azurerm_private_endpoint_connection" }
}

data "azurerm_recovery_services_protection_policy_vm" {
  change_type { to = "azurerm_backup_policy_vm" }
}

data "azurerm_client_config" {
  attribute "service_principal_application_id" { to = "client_id" }
  attribute "service_principal_object_id" { to = "object_id" }
}

data "azurerm_virtual_network" {
  attribute "address_spaces" { to = "address_space" }
}

resource "azurerm_lb_backend_address_pool" {
  attribute "backend_ip_configurations" { read = toset(new) }
  attribute "load_balancing_rules" { read = toset(new) }
}

resource "azurerm_mssql_elasticpool" {
  attribute "elastic_pool_properties" { report = "the new version no longer has this attribute: stop reading it" }
}

resource "azurerm_private_link_service" {
  attribute "network_interface_ids" { report = "the new version no longer has this attribute: stop reading it" }
}

resource "azurerm_storage_container" {
  attribute "properties" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_api_management" {
  attribute "sku" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_app_service" {
  attribute "site_config.ip_restriction.subnet_mask" "site_config.virtual_network_name" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "azurerm_app_service_plan" {
  attribute "properties" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_dns_zone" {
  attribute "registration_virtual_network_ids" "resolution_virtual_network_ids" "zone_type" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "azurerm_eventhub_consumer_group" {
  attribute "location" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_firewall" {
  attribute "ip_configuration.internal_public_ip_address_id" { to = "ip_configuration.public_ip_address_id" }
}

data "azurerm_key_vault" {
  attribute "sku" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_kubernetes_cluster" {
  attribute "agent_pool_profile.dns_prefix" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_mariadb_server" {
  attribute "administrator_login_password" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_network_interface" {
  attribute "internal_fqdn" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_private_link_service" {
  attribute "network_interface_ids" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_storage_account" {
  attribute "account_encryption_source" "enable_blob_encryption" "enable_file_encryption" {
    report = "the new version no longer has this attribute: stop reading it"
  }
}

data "azurerm_subnet" {
  attribute "ip_configurations" { report = "the new version no longer has this attribute: stop reading it" }
}

data "azurerm_scheduler_job_collection" {
  report {
    message = "the new version has no such type, nor the resource of this name: read the object through the type that took its place"
  }
}
