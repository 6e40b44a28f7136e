"""The tables of a lab's study."""
