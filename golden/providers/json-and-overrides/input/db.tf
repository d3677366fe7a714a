resource "aws_db_instance" "main" {
	name = "a"
	instance_class = "db.t3.micro"
}