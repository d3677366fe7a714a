# Nothing that code can write has changed.
source  = "hashicorp/null"
version = "3.0.0"
