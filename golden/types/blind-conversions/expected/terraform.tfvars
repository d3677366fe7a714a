label    = "five"
replicas = 3
