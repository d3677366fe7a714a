module "part" {
  source     = "./part"
  part_early = module.part.early
}

moved {
  from = module.late
  to   = module.part.module.late
}
