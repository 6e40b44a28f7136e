"""The comparison with diffusion models, on the three measures that all of them predict."""
