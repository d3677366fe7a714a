from_env_folder = "large"
