inputs = {
  tags = { Owner = 2 }
}
