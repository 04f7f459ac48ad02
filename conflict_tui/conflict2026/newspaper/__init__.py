"""Events in words: the weekly edition, the speeches and the reference."""
