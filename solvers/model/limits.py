"""The sizes past which an input is refused."""

FILE_BYTES = 256 * 2**20
LIST_WORDS = 2_000_000
WORD_LETTERS = 10_000
BOARD_SIDE = 1_000
LINES_FOUND = 2_000_000
JSON_DEPTH = 20
