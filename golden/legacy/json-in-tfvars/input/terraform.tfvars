{ "name": "web" }
