"""The study's own tables, which outputs.yaml declares."""
