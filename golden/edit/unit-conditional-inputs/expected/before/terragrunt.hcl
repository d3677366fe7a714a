terraform {
  source = "../queue"
}

inputs = merge({ max = 1, size = 3 }, get_env("BIG", "") != "" ? { size = 2 } : {})
