variable "command" {
  default = "true"
}

resource "null_resource" "n" {
  connection {
    host = "127.0.0.1"
  }

  provisioner "remote-exec" {
    inline = "${var.command}"
  }

  provisioner "remote-exec" {
    inline = <<EOT
echo ${var.command}
EOT
  }
}
