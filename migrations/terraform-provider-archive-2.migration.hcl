# Nothing that code can write has changed.
source  = "hashicorp/archive"
version = "2.0.0"
