source  = "github.com/acme/queue"
version = "4.0.0"

rename "variable" {
  from = "c"
  to   = "d"
}
