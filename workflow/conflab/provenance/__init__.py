"""Records of how each result was made, their checks, and the archive."""
