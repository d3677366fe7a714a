locals {
	tabbed = join(",",var.zones)
}
