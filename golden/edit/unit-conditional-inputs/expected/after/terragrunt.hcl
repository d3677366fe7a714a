terraform {
  source = "../queue"
}

inputs = merge(get_env("BIG", "") != "" ? { size = 2 } : {}, { max = 1 })
