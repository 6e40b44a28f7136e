"""Confidence bias and confidence noise in perceptual and knowledge-based dual decisions."""
