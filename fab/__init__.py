"""Games of chance that can be built.

    result = fab.build("wheel", {"diameter": "12 in", "sectors": ["Tea", "Cake"]})
    result.save("my-wheel")

`build`, `Result` and `InputError` are the whole Python API. The modules are internal.
"""

__version__ = "0.3.0"
__all__ = ["InputError", "Result", "build"]

# This file imports nothing until it is asked, so that the command can catch Ctrl-C from the start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from fab.api import InputError, Result, build
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'fab' has no attribute {name!r}")
        from fab import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
