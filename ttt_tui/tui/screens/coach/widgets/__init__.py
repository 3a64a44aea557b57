"""The widgets that only the coach uses. Each is given what it draws."""
