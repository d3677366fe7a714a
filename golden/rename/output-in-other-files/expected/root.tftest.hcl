override_module {
  target  = module.m
  outputs = { new = "mock" }
}
