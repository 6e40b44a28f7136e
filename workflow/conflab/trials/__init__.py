"""The one trial table: fetching, reading, validation and exclusions."""
