"""What the compiled engines share: one way to load them, and one to compile and cache them."""
