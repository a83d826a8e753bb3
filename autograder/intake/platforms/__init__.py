"""How each platform names the pupil in a download's paths."""
