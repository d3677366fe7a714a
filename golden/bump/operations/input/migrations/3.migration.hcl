source  = "acme/db/aws"
version = "3.0.0"

module "." {
  rename "disk_size" { to = "disk.size" }
  rename "storage" { to = "disk.type" }
  set "timeout" { value = old * 60 }
  require "engine" {}
  output "host" { to = "endpoint.host" }
}
