terraform {
  source = "../modules/app"
}
