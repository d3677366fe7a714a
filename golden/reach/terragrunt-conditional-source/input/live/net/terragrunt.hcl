terraform { source = get_env("PINNED", "") != "" ? "git::https://example.com/acme/infra//modules/net?ref=v1" : "../../modules//net" }
