"""Play over ssh and in a browser."""
