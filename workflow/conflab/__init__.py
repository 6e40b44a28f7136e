"""Studies of decision confidence, from raw trials to figures."""
