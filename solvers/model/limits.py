"""The sizes past which an input is refused."""

FILE_BYTES = 256 * 2**20
LIST_WORDS = 2_000_000
WORD_LETTERS = 10_000
BOARD_SIDE = 1_000
LINES_FOUND = 2_000_000
JSON_DEPTH = 20
MARKS = 100  # on one letter
LINES = 1_000_000  # apart from long runs of like ones
KEY_PUZZLES = 2_000  # in an answer key
BLOCKS = 100_000
PUZZLES = 10_000
PAGES = 2_000
PIECES = 250_000  # the filled cells of a spreadsheet or a document; the characters on a PDF's page
PDF_STREAM_BYTES = 32 * 2**20  # one page or one font, unpacked
CHARACTERS = 10_000_000  # of a spreadsheet or a document
XML_TAGS = 5_000_000  # in one part of those
UNPACKED_BYTES = 200 * 2**20
PICTURE_PIXELS = 120_000_000
PICTURE_SIDE = 80  # cells
