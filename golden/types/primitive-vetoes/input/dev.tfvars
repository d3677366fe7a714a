compared      = 5
searched      = 5
encoded       = 5
unified       = 5
exported      = 5
stored        = 5
through_local = 5
