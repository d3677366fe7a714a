output "count" {
  value = length(["a"])
}
