output "count" {
  value = "${length(list("a"))}"
}
