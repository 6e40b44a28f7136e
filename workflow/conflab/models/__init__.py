"""Observers: parameters, a likelihood and a simulator. Arrays in and out."""
