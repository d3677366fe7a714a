merged = {
  b = "3"
}
