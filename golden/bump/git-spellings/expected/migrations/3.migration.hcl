source  = "github.com/acme/queue"
version = "3.0.0"

rename "variable" {
  from = "b"
  to   = "c"
}
