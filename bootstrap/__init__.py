"""What the starters need before anything is installed. It uses the standard library and `language`."""
