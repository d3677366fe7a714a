resource "terraform_data" "a" {
  count = 2

  # in order of age
  input = [
    var.names[count.index],
    "${var.names[count.index]}",
    (var.on ? var.a : var.b)[count.index],
    (terraform_data.b[*].id)[count.index],
    terraform_data.b.*.id[count.index],
    var.rows[count.index][count.index].name,
    var.names[count.index],
    element(var.names, count.index + 1),
    "element(var.names, count.index)", # element(var.names, count.index)
    [for count in var.counts : element(var.names, count.index)],
  ]

  triggers_replace = <<-EOT
    element(var.names, count.index) is ${var.names[count.index]}
  EOT
}
