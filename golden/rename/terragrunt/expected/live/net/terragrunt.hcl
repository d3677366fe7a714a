include "net" {
  path = find_in_parent_folders("net.hcl")
}
