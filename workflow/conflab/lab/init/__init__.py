"""What `conflab init` guesses about a lab's files. `guess` calls the other modules in turn."""
