# Nothing that code can write has changed.
source  = "hashicorp/cloudinit"
version = "2.0.0"
