"""The value of a question in hands that are known, one at a time or in batches."""
