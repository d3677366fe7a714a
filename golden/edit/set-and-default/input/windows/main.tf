module "tabs" {
	source = "github.com/acme/queue"
}