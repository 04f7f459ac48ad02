"""Every use of a private Textual or Rich name, each with its reason and what needs it.

"Test" names a test under tests/ui/, and "Benchmark" a part of `make bench`. Run both before
raising Textual's version. The rest of the package uses only Textual's public names.
"""
