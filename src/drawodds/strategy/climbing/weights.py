"""The plain rule's weights. `benchmarks/plain_rule.py` fits them, by self-play in Dou Dizhu.

There is a column for each spot. A player with no partner leads (1), or answers (2). One who sits
just before a partner leads (3), answers an opponent (4), or answers a partner (5). One who sits
just before an opponent has the same three (6 to 8).

A value's *height* is the share of the unseen cards that are no higher. *Control* counts the cards
that few unseen ones beat. *Urgency* is 1 over the cards in the shortest opposing hand. A play
*stands* if the unseen cards hold no higher one of its kind.
"""

WEIGHTS = {
    "plays left": (-15.1, -8.4, -9.4, -5.6, -4.6, -8.6, -3.5, -2.5),
    "one play left": (2.8, -2.0, 4.7, -3.1, 5.6, -0.7, -1.8, 5.5),
    "low singles left": (-6.1, -6.9, -5.3, -3.1, -1.3, -2.1, -3.3, -0.9),
    "low pairs left": (-5.0, -6.7, -3.8, -5.8, -2.8, -2.3, -5.1, -0.5),
    "control left": (9.6, 7.4, 6.6, 4.5, 3.0, 7.5, 4.0, 10.1),
    "control for each play left": (-6.9, -3.4, -6.9, -1.4, 3.1, -2.4, -3.0, 10.0),
    "bombs left": (7.6, 5.0, 8.2, 7.2, 4.1, 6.6, 5.4, 5.2),
    "pass": (-1.0, -3.9, -1.0, -3.0, 0.4, -1.0, -3.1, -1.1),
    "pass, by urgency": (-2.0, -14.4, -2.0, -15.4, -7.4, -2.0, -15.4, -2.7),
    "pass, over the cards of who played": (0.0, -16.9, 0.0, -13.4, 3.5, 0.0, -13.4, 1.3),
    "pass, by the height to beat": (0.0, -5.1, 0.0, -11.0, 0.8, 0.0, -4.8, 12.4),
    "height": (-10.7, -4.7, -7.4, -4.8, -1.5, -0.3, -1.2, 5.6),
    "height, by urgency": (5.3, 11.1, 1.5, 10.9, 4.5, 6.1, 12.0, 6.7),
    "height, over the plays left": (5.9, 5.8, 0.7, 2.1, 7.0, 1.4, 7.9, 13.4),
    "bomb": (0.3, -6.1, -1.4, -4.5, -0.4, -1.1, -5.2, -1.3),
    "bomb, over the plays left": (1.4, 1.9, -0.1, -0.1, 2.1, 1.7, 2.4, 0.1),
    "stands": (2.4, -0.8, 2.7, -1.2, -4.4, 1.8, -2.9, -3.2),
    "stands, with one play left": (18.6, 15.6, 14.6, 12.7, 5.4, 14.9, 7.9, 13.3),
    "cards, in fours": (1.6, -0.6, 0.3, 1.8, 1.7, 1.1, 2.7, -1.7),
    "single": (-8.5, 9.0, 4.9, 4.2, -2.1, -5.7, 4.0, 2.8),
    "may let an opponent out": (-6.0, -2.2, -10.6, -11.0, -1.2, -18.1, -6.8, -8.8),
    "may let a partner out": (1.0, 1.0, 3.3, 5.3, -4.6, 4.4, 3.0, -1.2),
}
