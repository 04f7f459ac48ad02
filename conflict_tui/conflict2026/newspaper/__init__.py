"""The weekly newspaper, and the chronicle of a whole game that quotes it."""
