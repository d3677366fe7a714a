variables {
  from_test = 1
}
