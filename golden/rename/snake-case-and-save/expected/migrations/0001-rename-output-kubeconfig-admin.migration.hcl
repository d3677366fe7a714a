rename "output" {
  module = "cluster"
  from   = "kubeconfig-admin"
  to     = "kubeconfig_admin"
}

rename "output" {
  module = "cluster"
  from   = "apiURL"
  to     = "api_url"
}
