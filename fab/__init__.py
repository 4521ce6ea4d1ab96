"""Games of chance that can be built.

The command line, the config keys and report.json are the interface; the modules are internal.
"""

__version__ = "0.1.0"
