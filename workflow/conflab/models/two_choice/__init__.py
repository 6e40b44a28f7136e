"""Static models of a choice between two stimuli with a rating of confidence."""
