terraform {
  source = "../queue"
}

inputs = merge({ size = 1 }, get_env("BIG", "") != "" ? { size = 2 } : {})
