"""The records that every step shares. Nothing here changes a file."""
