from types import ModuleType

# The fastest first. Each has the names that `twins` has.
engines: list[ModuleType]
built_for: str  # the version of gridsolve
