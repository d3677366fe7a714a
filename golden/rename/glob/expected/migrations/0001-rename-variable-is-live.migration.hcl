rename "variable" {
  module = "envs/*"
  from   = "is-live"
  to     = "is_live"
}
