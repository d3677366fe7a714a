override_module {
  target  = module.m
  outputs = { old = "mock" }
}
