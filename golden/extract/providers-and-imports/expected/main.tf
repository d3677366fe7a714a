provider "null" {
  alias = "west"
}

provider "random" {
  alias = "west"
}

module "copies" {
  source = "./modules/copies"

  providers = {
    null.west = null.west
    random    = random.west
  }
}

import {
  to = module.copies.random_id.replica
  id = "AAAAAA"
}
