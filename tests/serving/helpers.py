import http.client
import json
import re
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from tests.running import PATIENCE, running, wait_until

ENDLESS = b"dice: any\nsize: 6x6\nruns: 1000\ntime: 600\n"
PLUGIN = """
import os, time, solvers
NAP = solvers.Kind(name="nap", files="nap*", raw=True, solve=lambda puzzle: time.sleep(600))
DIE = solvers.Kind(name="die", files="die*", raw=True, solve=lambda puzzle: os._exit(3))
"""


class Server:
    def __init__(self, run):
        self.run = run
        self.address = wait_until(lambda: re.search(r"http://\S+(?=\n)", run.stdout))[0]
        self.port = urlsplit(self.address).port

    def connection(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def ask(self, method, path, body=None, **headers):
        with closing(self.connection()) as connection:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.read()

    def post(self, path, body=b"", **headers):
        status, reply = self.ask("POST", path, body, **headers)
        return status, json.loads(reply)

    def workers(self):
        return [each for each in self.run.descendants() if "spawn_main" in " ".join(each.cmdline())]


@contextmanager
def serving(*flags, cwd, **options):
    with running("--serve", 0, "-j", 2, *flags, cwd=cwd, **options) as run:
        yield Server(run)
