turn_seconds: 20
