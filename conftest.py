"""pytest takes a flag from here wherever the flag's value points."""


def pytest_addoption(parser):
    parser.addoption(
        "--plugin",
        action="append",
        default=[],
        dest="plugin_files",
        metavar="FILE",
        help="a Python file of your own kinds, for test_input; may be repeated",
    )
