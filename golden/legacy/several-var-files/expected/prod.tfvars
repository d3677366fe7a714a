sizes  = { web = "small", db = "large" }
public = "true"
