tags {
  a = "2"
}
