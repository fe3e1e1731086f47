"""A night out: many visits to one table, each with the same money and a betting system."""
