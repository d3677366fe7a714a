resource "terraform_data" "a" {
  count = 2

  input = [
    element(var.names, count.index),
    "${element( "${var.names}",count.index )}",
    element(var.on ? var.a : var.b, count.index),
    element(terraform_data.b[*].id, count.index),
    element(terraform_data.b.*.id, count.index),
    element(element(var.rows, count.index), count.index).name,
    element(
      var.names, # in order of age
      count.index,
    ),
    element(var.names, count.index + 1),
    "element(var.names, count.index)", # element(var.names, count.index)
    [for count in var.counts : element(var.names, count.index)],
  ]

  triggers_replace = <<-EOT
    element(var.names, count.index) is ${element(var.names, count.index)}
  EOT
}
