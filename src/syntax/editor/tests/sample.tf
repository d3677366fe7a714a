# About the file.

variable "empty" {}
variable "short" { default = 1 }

# About the module.
module "network" {     # Beside the brace.
  source = "./network" # Where it is.
  zones  = ["a", "b"]  # Two.

  /* Between
     arguments. */
  tags = {
    Name    = "web-${var.name}",
    "a/b"   = { x = 1, y = 2 }, # Nested.
    (var.k) = []
  }
  ports = [
    80, # Plain.
    # Secure.
    443,
  ]
  mixed = [1, 2,
  3]

  depends_on = [a.b]
}

resource "server" "web" {
  count  = var.on ? -1 : length([for k in var.list : k if k != ""])
  script = <<-EOT
    echo ${var.name} # Text.
  EOT
  labels = merge(var.labels, {
    note = <<EOT
plain
EOT
    none = {}
  })

  // About the disk.
  disk {
    size = var.sizes[0] * (1 + 2) /* Inline. */
    option { on = true }
  }

  disk {}
  rules = [{
    from = 1
  }, { from = 2 }]
}
