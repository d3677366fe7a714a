locals {
  key = "a.tfstate"
}
