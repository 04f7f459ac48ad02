"""Views in, decisions out: opponents, side actors and the advisor."""
