"""What the workflow needs before any job starts. Loads no numerical library."""
