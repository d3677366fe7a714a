terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 4.0"
    }
  }
}

variable "private" {
  type    = bool
  default = null
}

resource "azurerm_resource_group" "main" {
  name     = "main"
  location = "westeurope"
}

resource "azurerm_public_ip" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
  allocation_method   = "Static"
  sku                 = "Basic"
}

resource "azurerm_subnet" "main" {
  name                 = "main"
  resource_group_name  = azurerm_resource_group.main.name
  virtual_network_name = "main"
  address_prefixes     = ["10.0.0.0/24"]

  private_endpoint_network_policies = var.private == null ? "Enabled" : (var.private ? "Disabled" : "Enabled")
}

resource "azurerm_servicebus_namespace" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
  sku                 = "Standard"
}

resource "azurerm_servicebus_queue" "main" {
  name                 = "main"
  namespace_id         = azurerm_servicebus_namespace.main.id
  partitioning_enabled = true
}

resource "azurerm_portal_dashboard" "main" {
  name                 = "main"
  location             = "westeurope"
  resource_group_name  = azurerm_resource_group.main.name
  dashboard_properties = "{}"
}

removed {
  from = azurerm_dashboard.main

  lifecycle {
    destroy = false
  }
}

import {
  to = azurerm_portal_dashboard.main
  id = "${azurerm_resource_group.main.id}/providers/Microsoft.Portal/dashboards/main"
}

output "all" {
  value = [azurerm_subnet.main.address_prefixes[0], azurerm_portal_dashboard.main.id]
}

variable "sku" {
  type    = string
  default = null
}

resource "azurerm_lb" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
  sku                 = var.sku == null ? "Basic" : var.sku
}
