data "aws_subnet_ids" "all" {
  vpc_id = "vpc-1"
}

locals {
  with_extra = ["${data.aws_subnet_ids.all.ids}", "subnet-1"]
  joined     = "${join(",", local.with_extra)}"
  first      = "${data.aws_subnet_ids.all.ids[0]}"
  sorted     = "${element(sort(data.aws_subnet_ids.all.ids), 0)}"
  counted    = "${length(local.with_extra)}"
}

module "child" {
  source  = "./child"
  subnets = ["${data.aws_subnet_ids.all.ids}"]
}

resource "aws_db_subnet_group" "takes_a_set" {
  subnet_ids = ["${local.with_extra}"]
}
