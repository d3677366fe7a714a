tags = { Owner = "ops" }
