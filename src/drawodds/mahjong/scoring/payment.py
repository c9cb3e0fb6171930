"""What the other players pay for a win."""

from drawodds.mahjong.scoring.yaku import YAKUMAN_HAN

MANGAN, YAKUMAN = 2000, 8000
LIMITS = ((YAKUMAN_HAN, YAKUMAN), (11, 6000), (8, 4000), (6, 3000), (5, MANGAN))  # from this han


def basic_points(han: int, fu: int) -> int:
    """One share of the payment, for a hand that is at most a counted yakuman."""
    below_the_limits = min(fu << (han + 2), MANGAN)
    return next((limit for least, limit in LIMITS if han >= least), below_the_limits)


def collected(basic: int, dealer: bool, on_discard: bool = False) -> int:
    """The dealer pays and is paid two shares, and each payment is rounded up to a hundred.

    A player who deals in pays everyone's shares.
    """
    shares = (2, 2, 2) if dealer else (2, 1, 1)
    payments = [sum(shares) * basic] if on_discard else [share * basic for share in shares]
    return sum(payment + -payment % 100 for payment in payments)
