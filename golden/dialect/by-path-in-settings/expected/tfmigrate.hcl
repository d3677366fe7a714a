from = "0.12"

dialect {
  paths = ["old/**"]
  from  = "0.11"
}
