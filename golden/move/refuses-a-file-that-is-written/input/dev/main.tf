resource "local_file" "hosts" {
  filename = "../build/hosts"
}
