"""Other people's files: deck lists, card facts and logs of deals."""
