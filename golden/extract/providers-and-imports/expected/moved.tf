moved {
  from = random_id.copy
  to   = random_id.replica
}

moved {
  from = random_id.replica
  to   = module.copies.random_id.replica
}

moved {
  from = null_resource.both_here
  to   = module.copies.null_resource.both_here
}

moved {
  from = null_resource.both_there
  to   = module.copies.null_resource.both_there
}
