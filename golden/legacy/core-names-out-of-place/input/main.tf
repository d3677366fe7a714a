variable "labels" {
  type {
    of = "map"
  }
}

resource "aws_widget" "a" {
  size = "${length(var.labels)}"

  sync {
    ignore_changes = ["labels", "spec.size"]
  }
}

resource "aws_instance" "b" {
  lifecycle {
    prevent_destroy = true
  }

  lifecycle {
    prevent_destroy = false
  }
}
