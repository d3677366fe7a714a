variable "text" {
  type = string
}

data "template_file" "computed" {
  template = trimspace(var.text)
  vars     = { name = "a" }
}

data "template_file" "read" {
  template = file("a.tpl")
}

resource "template_dir" "all" {
  source_dir      = "in"
  destination_dir = "out"
}

output "source" {
  value = data.template_file.read.template
}

data "template_file" "old" {
  template = file("${path.module}/old.tpl")
}
