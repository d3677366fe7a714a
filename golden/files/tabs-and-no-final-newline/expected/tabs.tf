variable "a" {
	type    = string
	default = "x"
}

locals {
	unaligned = var.a
	b   =   var.a	# odd spacing stays
}
