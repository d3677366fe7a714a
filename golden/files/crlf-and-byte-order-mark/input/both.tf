variable "c" {
  description = "Both"
  default     = true
}
