null_splat   = ["a"]
null_unified = "a"
