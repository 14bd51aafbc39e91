from tests.pipeline.helpers import drop
from tests.pipeline.mixed import mixed
from tests.running import run

# A clock that only the loading of our own code and of `regex` moves.
COUNT_MODULES = """
import multiprocessing, sys
from solvers.model import timing
multiprocessing.set_start_method("fork")
timing.perf_counter = lambda: sum(name.startswith(("solvers.", "regex")) for name in sys.modules) / 1000
"""
SEARCHES = {"dice", "collection"}  # which have a clock of their own


def test_loading_code_is_set_up_and_no_cost_of_the_first_file(tmp_path):
    drop(tmp_path / "inputs", mixed(60) | {"french.txt": "ECOLE\nÇAVAS\n\nWords: école\n"})
    records = run("--json", "-j", 1, cwd=tmp_path, prelude=COUNT_MODULES).records
    charged = [record for record in records if record["seconds"]["read"] or record["seconds"]["parse"]]
    charged += [record for record in records if record["seconds"]["solve"] and record["kind"] not in SEARCHES]
    assert [(record["input"], record["kind"], record["seconds"]) for record in charged] == []
    assert sum(record["seconds"]["setup"] for record in records) > 0.05
