terraform {
  source = "../queue"
}
