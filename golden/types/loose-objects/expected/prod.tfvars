two_shapes = [["a"]]
