terraform {
  backend "s3" {
    bucket = "state"
    key    = "a.tfstate"
  }
}
output "id" { value = "n-1" }
