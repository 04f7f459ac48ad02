"""What the screens and plain mode share: the turn loop, the editors and the guide."""
