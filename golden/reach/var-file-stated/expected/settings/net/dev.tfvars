count_of = 2
