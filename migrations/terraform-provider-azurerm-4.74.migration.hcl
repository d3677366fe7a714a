source  = "hashicorp/azurerm"
version = "4.74.0"

resource "azurerm_api_management" {
  deprecated = true

  rename "protocols.enable_http2" { to = "protocols.http2_enabled" }
  rename "security.enable_backend_ssl30" { to = "security.backend_ssl30_enabled" }
  rename "security.enable_backend_tls10" { to = "security.backend_tls10_enabled" }
  rename "security.enable_backend_tls11" { to = "security.backend_tls11_enabled" }
  rename "security.enable_frontend_ssl30" { to = "security.frontend_ssl30_enabled" }
  rename "security.enable_frontend_tls10" { to = "security.frontend_tls10_enabled" }
  rename "security.enable_frontend_tls11" { to = "security.frontend_tls11_enabled" }
}

resource "azurerm_application_gateway" {
  deprecated = true

  rename "enable_http2" { to = "http2_enabled" }
}

resource "azurerm_bot_channel_ms_teams" {
  deprecated = true

  rename "enable_calling" { to = "calling_enabled" }
}

resource "azurerm_express_route_connection" {
  deprecated = true

  rename "enable_internet_security" { to = "internet_security_enabled" }
}

resource "azurerm_key_vault" {
  deprecated = true

  rename "enable_rbac_authorization" { to = "rbac_authorization_enabled" }
}

resource "azurerm_{lb_nat_rule,lb_rule}" {
  deprecated = true

  rename "enable_floating_ip" { to = "floating_ip_enabled" }
}

resource "azurerm_{lb_nat_rule,lb_rule,lb_outbound_rule}" {
  deprecated = true

  rename "enable_tcp_reset" { to = "tcp_reset_enabled" }
}

resource "azurerm_log_analytics_workspace" {
  deprecated = true

  rename "local_authentication_disabled" {
    to    = "local_authentication_enabled"
    value = !old
    read  = !new
  }
}

resource "azurerm_private_link_service" {
  deprecated = true

  rename "enable_proxy_protocol" { to = "proxy_protocol_enabled" }
}

resource "azurerm_{virtual_network_gateway,virtual_network_gateway_connection}" {
  deprecated = true

  rename "enable_bgp" { to = "bgp_enabled" }
}

resource "azurerm_windows_virtual_machine" {
  deprecated = true

  rename "enable_automatic_updates" { to = "automatic_updates_enabled" }
}
