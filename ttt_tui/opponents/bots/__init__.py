"""Outside programs as opponents. Only `terms` is light to import."""
