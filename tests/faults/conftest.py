import sys

# These need signals, resource limits and a pseudo-terminal.
collect_ignore_glob = ["*"] if sys.platform == "win32" else []
