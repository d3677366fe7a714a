resource "aws_eip" "gateway" {
  vpc = true
}
