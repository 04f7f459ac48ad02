"""The loop that every way of playing shares."""
