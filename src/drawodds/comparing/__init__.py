"""Many questions about one deck or more, as a table."""
