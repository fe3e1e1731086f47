"""The marker: it finds students' programs, runs each in its own process, and judges them."""
