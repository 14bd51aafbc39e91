from solvers.kinds.recognition import hints_in
from solvers.model.record import blank_record
from solvers.model.timing import Deadline
from solvers.solving import solve_here
from solvers.solving.preparing import Loaded, prepare, read_contents
from solvers.solving.request import make_request


def prepared(text, names=(), neighbour=None, settings=None, **keywords):
    """The kind and the puzzle of a file with this text, whose name and folder are `names`."""
    file, request = (
        Loaded(text.encode(), hints_in(*names), neighbour),
        make_request(settings or {}, **keywords),
    )
    [stated] = read_contents(file, request, Deadline()).puzzles
    return prepare(stated, file, request)


def text_of(text, dictionary=None, **settings):
    """The answer as people read it."""
    request = make_request(settings, dictionary=dictionary)
    return solve_here(blank_record("c"), Loaded(text.encode()), request).text
