"""A question as a short program over columns, each of which holds many deals side by side."""
