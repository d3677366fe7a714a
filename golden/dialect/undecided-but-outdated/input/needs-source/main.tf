variable "name" {}

resource "heroku_app" "a" {
  name = "${var.name}"
}
