"""How often each default test rejects a true null, and each default interval misses the truth."""
