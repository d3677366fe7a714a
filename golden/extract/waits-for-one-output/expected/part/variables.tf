variable "part_early" {
  description = "The early of module.part"
  type        = any
}
