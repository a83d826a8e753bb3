"""Checks and diagnoses. They judge behaviour alone and give back plain data, for pupils and teachers alike."""
