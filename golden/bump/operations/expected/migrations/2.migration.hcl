source  = "acme/db/aws"
version = "2.0.0"

rename "variable" {
  from = "size"
  to   = "disk_size"
}

module "." {
  old_default "storage" { value = "gp2" }
  remove "legacy" { when = old == false }
  output "password" { report = "the password is now in a secret" }
}
