"""Connect Four on bitboards. Column c has the bits 7c to 7c + 5, from the bottom up, and one spare bit above them."""

from service.kernels.compiling import inlined

COLUMNS, CELLS = 7, 42
BOTTOM = sum(1 << 7 * column for column in range(COLUMNS))
FIRST_COLUMN = 0b111111
BOARD = BOTTOM * FIRST_COLUMN
ODD_ROWS = BOTTOM * 0b010101
"""The first, third and fifth from the bottom."""


@inlined
def in_column(cells: int, column: int) -> int:
    return cells & FIRST_COLUMN << 7 * column


@inlined
def playable(filled: int) -> int:
    """The lowest empty cell of each column."""
    return filled + BOTTOM & BOARD


@inlined
def _completing(stones: int, step: int) -> int:
    behind = stones << step & stones << 2 * step
    ahead = stones >> step & stones >> 2 * step
    return behind & (stones << 3 * step | stones >> step) | ahead & (stones >> 3 * step | stones << step)


@inlined
def threats(stones: int, filled: int) -> int:
    """The empty cells that would give these stones four in a row."""
    on_top = stones << 1 & stones << 2 & stones << 3
    return (on_top | _completing(stones, 6) | _completing(stones, 7) | _completing(stones, 8)) & (BOARD ^ filled)


@inlined
def _fours(stones: int, step: int) -> int:
    pairs = stones & stones >> step
    return pairs & pairs >> 2 * step


@inlined
def has_four(stones: int) -> bool:
    return (_fours(stones, 1) | _fours(stones, 6) | _fours(stones, 7) | _fours(stones, 8)) != 0


@inlined
def safe_moves(filled: int, dangers: int) -> int:
    """The moves after which the opponent, whose threats are `dangers`, can't win at once."""
    moves = playable(filled)
    forced = moves & dangers
    moves = forced if forced else moves
    return 0 if forced & forced - 1 else moves & ~(dangers >> 1)


@inlined
def from_lowest_up(cells: int) -> int:
    """In each column, the lowest of these cells and all above it."""
    capped = cells | BOTTOM << 6
    return (capped | ~(capped - BOTTOM)) & BOARD


@inlined
def follow_up_score(stones: int, filled: int, own_threats: int, is_second: bool) -> int:
    """What the player who has just moved gets by always answering in the opponent's column (Allis, 1988).

    That leaves the opponent the odd rows, and at best the cells that are playable now. If those hold no four, the
    score is at least 0, or at least 1 given a four or a threat of one's own. Returns -CELLS if nothing is proved.
    The first player needs a threat in an odd row, whose column turns the parity of the other cells.
    """
    now, empty = playable(filled), BOARD ^ filled
    odd_threats = 0 if is_second else own_threats & ODD_ROWS & ~now
    turning = odd_threats & -odd_threats
    below = turning - 1 & _column_of(turning)
    conceded = (ODD_ROWS ^ below) & empty | now
    claimed = empty & ~conceded
    closed = from_lowest_up(own_threats & claimed | turning)
    if has_four(filled ^ stones | conceded & ~closed) or not (is_second or turning):
        return -CELLS
    return 1 if closed or has_four(stones | claimed) else 0


@inlined
def _column_of(cell: int) -> int:
    """The whole column of one cell."""
    top = (cell + BOARD) & BOTTOM << 6
    return top - (top >> 6)
