variable "password" {
  type      = string
  sensitive = true
}

variable "queue_data" {
  description = "All of terraform_data.queue"
  type        = any
}
