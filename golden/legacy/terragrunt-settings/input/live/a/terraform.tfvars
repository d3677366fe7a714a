terragrunt = {
  terraform {
    source = "../..//mod"
  }

  include {
    path = "${find_in_parent_folders()}"
  }
}

count = 3

tags {
  b = "2"
}
