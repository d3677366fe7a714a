terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 2.0"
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
}

resource "azurerm_subnet" "main" {
  name                 = "main"
  resource_group_name  = azurerm_resource_group.main.name
  virtual_network_name = "main"
  address_prefix       = "10.0.0.0/24"

  enforce_private_link_endpoint_network_policies = var.private
}

resource "azurerm_servicebus_namespace" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
  sku                 = "standard"
}

resource "azurerm_servicebus_queue" "main" {
  name                = "main"
  namespace_name      = azurerm_servicebus_namespace.main.name
  resource_group_name = azurerm_resource_group.main.name
  enable_partitioning = true
}

resource "azurerm_dashboard" "main" {
  name                 = "main"
  location             = "westeurope"
  resource_group_name  = azurerm_resource_group.main.name
  dashboard_properties = "{}"
}

output "all" {
  value = [azurerm_subnet.main.address_prefix, azurerm_dashboard.main.id]
}

variable "sku" {
  type    = string
  default = null
}

resource "azurerm_lb" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = azurerm_resource_group.main.name
  sku                 = var.sku
}
