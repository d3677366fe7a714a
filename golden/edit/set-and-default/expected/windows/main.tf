module "tabs" {
	source    = "github.com/acme/queue"
	retention = 60
	tags = {
		Owner = "platform"
	}
}