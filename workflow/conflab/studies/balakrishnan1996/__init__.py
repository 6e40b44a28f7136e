"""Balakrishnan and Ratcliff (1996): is confidence a likelihood ratio, or a distance?"""
