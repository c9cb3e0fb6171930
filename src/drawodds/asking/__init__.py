"""What every job starts from: its options, its situation, and the answer to one question."""
