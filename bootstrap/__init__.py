"""What `start.py` and the starters need before anything is installed. It uses the standard library only."""
