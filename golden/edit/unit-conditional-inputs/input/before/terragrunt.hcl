terraform {
  source = "../queue"
}

inputs = merge({ max = 1 }, get_env("BIG", "") != "" ? { size = 2 } : {})
