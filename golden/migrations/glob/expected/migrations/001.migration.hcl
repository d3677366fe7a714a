rename "variable" {
  module = "**"
  from   = "is-live"
  to     = "is_live"
}

rename "variable" {
  module = "envs/*"
  from   = "is_live"
  to     = "live"
}
