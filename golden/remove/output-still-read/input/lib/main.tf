variable "used" {}

variable "spare" {
  default = 1
}

variable "checked" {
  validation {
    condition     = var.checked != ""
    error_message = "Give one."
  }
}

data "aws_region" "spare" {}

data "archive_file" "code" {
  output_path = "code.zip"
}

output "read" {
  value = var.used
}

output "spare" {
  value = 1
}
