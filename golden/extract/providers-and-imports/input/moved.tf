moved {
  from = random_id.copy
  to   = random_id.replica
}
