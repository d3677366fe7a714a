unit ${jsonencode(number)}%{ if public == "true" } public%{ endif }
