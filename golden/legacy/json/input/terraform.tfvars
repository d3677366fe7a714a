{ "name": true, "size": 9 }
