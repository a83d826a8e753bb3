"""A class's record, what follows from it, and nbgrader's view of it."""
