instance_size = "large"
