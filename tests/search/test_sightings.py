from solvers.model.grid import Grid
from solvers.search.sightings import Sightings


def test_a_grid_of_bare_accents_holds_no_word():
    assert Sightings(Grid.from_rows(["\u0301\u0301"])).surprise("ab") == 0
