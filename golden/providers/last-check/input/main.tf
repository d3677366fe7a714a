terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 2.70"
    }
  }
}

resource "aws_db_instance" "main" {
  name                 = "orders"
  instance_class       = "db.t3.micro"
  security_group_names = ["old"]
}

resource "aws_db_security_group" "old" {
  name = "old"
}

resource "aws_acm_certificate" "one" {
  domain_name = "example.com"
}

resource "aws_acm_certificate" "two" {
  domain_name               = "example.com"
  subject_alternative_names = ["www.example.com"]
}

resource "aws_sqs_queue" "typo" {
  delay_second = 1
}

resource "aws_cloud9_environment_ec2" "ide" {
  name          = "ide"
  instance_type = "t3.micro"
}

output "all" {
  value = [
    aws_db_instance.main.id,
    aws_acm_certificate.one.domain_validation_options[0].resource_record_name,
    aws_acm_certificate.two.domain_validation_options[0].resource_record_name,
  ]
}
