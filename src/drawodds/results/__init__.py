"""Results as text, JSON, CSV, plots and notebook tables."""
