"""The figures of a lab's study."""
