resource "terraform_data" "queue" {}

output "names" {
  value = [for module in ["a"] : "${module}-${terraform_data.queue.id}"]
}
