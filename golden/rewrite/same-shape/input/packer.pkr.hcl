locals {
  other_tool = jsonencode({})
}
