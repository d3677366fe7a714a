module "part" {
  source = "./part"
}

module "late" {
  source     = "./late"
  depends_on = [module.part.early]
}
