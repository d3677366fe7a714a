variable "c" {
  description = "Both"
  type        = bool
  default     = true
}
