"""Whether the conclusions about the dud effect depend on choices that were not preregistered."""
