output "half" {
  value = tostring(floor(7 / 2))
}
