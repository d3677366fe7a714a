resource "aws_instance" "overridden" {
  lifecycle {
    prevent_destroy = false
  }
}
