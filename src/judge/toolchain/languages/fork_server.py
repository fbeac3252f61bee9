# Starts the interpreter once, and forks it for each run. `runner/fork.rs` describes the orders.
# The arguments are the command line of an ordinary run: python -B, and then a script or -c with code.

import _io
import _thread
import atexit
import gc
import os
import sys

# These are loaded once, if the program names them. They keep no state that a run could tell from a new one.
COMMON_MODULES: list = (
    "array bisect collections copy decimal fractions functools heapq itertools math operator random re string "
    "threading time typing zlib"
).split()
KILL: int = 9
LONGEST_ORDER: int = 1 << 16


def read_file(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def load_modules(text: bytes, files: list) -> None:
    """A file of the user's may have the name of a module, and then none is kept."""
    import_path = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    users_folders = ["", *map(os.path.abspath, import_path), *map(os.path.dirname, files)]
    whole_path, known = sys.path[:], set(sys.modules)
    sys.path[:] = [folder for folder in whole_path if folder not in users_folders]
    for name in COMMON_MODULES:
        if name.encode() in text:
            __import__(name)
    sys.path[:] = whole_path
    loaded = set(sys.modules) - known
    paths = [os.path.join(folder, name) for folder in users_folders for name in loaded]
    if any(os.path.exists(path + ".py") or os.path.isdir(path) for path in paths):
        for name in loaded:
            del sys.modules[name]


def await_order(control: int) -> list:
    """Returns in the process that is to run. Its child waits for the next order, and the judge adopts that."""
    running = None
    while True:
        order = os.read(control, LONGEST_ORDER)
        if not order:
            # The judge was killed, and cannot end the run any more.
            if os.getppid() == running:
                os.killpg(running, KILL)
            os._exit(0)
        running = os.getpid()
        successor = os.fork()
        if successor:
            os.setpgid(successor, successor)
            os.write(control, successor.to_bytes(4, sys.byteorder))
            os.close(control)
            return os.fsdecode(order).split("\0")


def exit_quickly() -> None:
    """Does what a program can notice of the interpreter's end. The rest of that takes longer than a small run."""
    if _thread._count():
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    opened = [new for new in gc.get_objects() if isinstance(new, _io._IOBase)]
    for file in [sys.stdout, sys.__stdout__, sys.stderr, *opened]:
        if not getattr(file, "closed", False):
            file.flush()
    os._exit(0)


words: list = sys.argv[3:]
main = type(sys)("__main__")
if words[0] == "-c":
    launcher: str = words.pop(1)
    code, text = compile(launcher, "<string>", "exec"), os.fsencode(launcher) + read_file(words[1])
else:
    text = read_file(words[0])
    code = compile(text, words[0], "exec")
    main.__file__, sys.path[0] = words[0], os.path.dirname(words[0])
load_modules(text, words)
module_count: int = len(sys.modules)
may_exit_quickly: bool = sys.implementation.name == "cpython" and b"__del__" not in text
if may_exit_quickly:
    # The objects that exist by now are hidden from the collector, which would make each fork copy their pages.
    gc.freeze()
    # What was registered so far is the installation's, and is not worth its time in each run.
    atexit._clear()

folder, count, *rest = await_order(int(os.environ.pop("JUDGE_CONTROL")))
os.chdir(folder)
os.environ.update(setting.split("=", 1) for setting in rest[int(count) :])
sys.argv = words + rest[: int(count)]
server, sys.modules["__main__"] = sys.modules["__main__"], main
try:
    exec(code, vars(main))
except SystemExit as ending:
    if ending.code not in (None, 0):
        raise
# A module that the run has loaded may have work of its own to do at the end.
if may_exit_quickly and len(sys.modules) == module_count:
    exit_quickly()
