"""The screens, and the plain line mode."""
