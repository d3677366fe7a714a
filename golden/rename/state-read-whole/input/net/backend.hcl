bucket = "state"
key    = "net"
