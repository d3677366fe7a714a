resource "aws_eip" "gateway" {
  vpc = true
}

resource "aws_redshift_cluster" "main" {
  cluster_identifier  = "main"
  node_type           = "dc2.large"
  publicly_accessible = false
}

output "region" {
  value = data.aws_region.here.name
}

data "aws_region" "here" {}
