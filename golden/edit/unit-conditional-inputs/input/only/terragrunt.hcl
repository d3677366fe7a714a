terraform {
  source = "../queue"
}

inputs = get_env("BIG", "") != "" ? { max = 2 } : { max = 1 }
