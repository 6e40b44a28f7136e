"""Maximum likelihood, model comparison and recovery, for every model family."""
