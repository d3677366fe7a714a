rename "output" {
  from = "id"
  to   = "vpc_id"
}
