tags = {
  a = "2"
}
