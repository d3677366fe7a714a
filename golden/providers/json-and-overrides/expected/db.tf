resource "aws_db_instance" "main" {
	db_name = "a"
	instance_class = "db.t3.micro"
}