is-live = true
