"""The sizes past which input is refused at once."""

QUESTION_CHARACTERS = 4_000
QUESTION_LEVELS = 50
EXPANDED_LEVELS = 120  # with terms written out; keeps every walk inside Python's stack
EXPANDED_NODES = 10_000
LARGEST_VALUE = 2**63 - 1
DECK_CARDS = 2_000
SEATS = 16
STEPS = 20
MULLIGANS = 20
FILE_BYTES = 1024 * 1024
LOG_DEALS = 500_000
LOG_BYTES = 256 * 1024 * 1024
LOG_CELLS = 250_000_000  # deals, times hands, times kinds of card
UNPACKED_BYTES = 50 * 1024 * 1024  # of a gzipped file, and of the log of one game
EXPANSION = 250  # of a gzipped file: real ones unpack to about ten times their size
MATCH_ROUNDS = 100
TRIALS = 10**18
