# Nothing that code can write has changed.
source  = "hashicorp/external"
version = "2.0.0"
