"""--cards: facts about cards, read from a file that the user keeps, and joined to a deck."""
