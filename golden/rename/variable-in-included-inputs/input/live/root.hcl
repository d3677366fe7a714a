inputs = {
  size = "large"
}
