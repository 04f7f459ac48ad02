"""What the screens and plain mode share: the turn loop, the turn editor and the advisor."""
