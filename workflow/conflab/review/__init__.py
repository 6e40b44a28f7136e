"""What a reviewer checks."""
