source  = "github.com/acme/queue"
version = "2.0.0"

rename "variable" {
  from = "a"
  to   = "b"
}
