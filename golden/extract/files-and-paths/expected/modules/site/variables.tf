variable "caller_path" {
  description = "The folder of the calling module"
  type        = string
}
