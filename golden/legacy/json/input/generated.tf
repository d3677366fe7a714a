{ "variable": { "name": {} } }
