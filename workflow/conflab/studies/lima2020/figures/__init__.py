"""The study's figures, which draw saved tables."""
