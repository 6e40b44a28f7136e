"""The sections of the table. main.py names them."""
