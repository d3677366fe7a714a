inputs = {
  replicas = 3
}
