sizes  = { db = "large" }
public = "true"
