"""Best play for mahjong's named goals."""
