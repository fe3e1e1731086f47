"""The process in which a student's program runs. It imports little, so that it starts quickly."""
