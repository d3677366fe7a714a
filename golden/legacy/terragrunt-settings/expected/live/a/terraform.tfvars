terragrunt {
  terraform {
    source = "../..//mod"
  }

  include {
    path = find_in_parent_folders()
  }
}

count_value = 3

tags = {
  a = "1"
  b = "2"
}
