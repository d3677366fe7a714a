run "alone" {
  module {
    source = "../../modules/aws/vpc"
  }
}
