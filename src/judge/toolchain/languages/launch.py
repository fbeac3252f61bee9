# Runs the judge's copy of a helper as if it were the user's file, so that it finds what lies
# beside that. Arguments: the copy, the user's file, and the helper's own.

import atexit
import os
import sys

copy: str = sys.argv[1]
sys.argv = sys.argv[2:]
users_folder: str = os.path.dirname(sys.argv[0])
run_folder: str = os.getcwd()
sys.path[0] = users_folder
with open(copy, "rb") as source:
    code = compile(source.read(), copy, "exec")
borrowed: list = []
known_path: list = [*sys.path, run_folder]


def users_path(path: str) -> str:
    """Gives what a path from `__file__` would be, if that were the user's file."""
    return os.path.normpath(os.path.join(users_folder, os.path.relpath(path, run_folder)))


def lies_in(folder: str, path: object) -> bool:
    return isinstance(path, str) and (os.path.normpath(path) + os.sep).startswith(os.path.join(folder, ""))


def borrow(path: object) -> None:
    """Copies a file of the user's into the run's folder, just before it is read or run from there."""
    path = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not lies_in(run_folder, path) or os.path.exists(path) or not os.path.isfile(users_path(path)):
        return
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(users_path(path), "rb") as original, open(path, "wb") as own:
        own.write(original.read())
    os.chmod(path, os.stat(users_path(path)).st_mode | 0o200)
    # A later write renews this time, and the file then counts as the helper's own.
    os.utime(path, (0, 0))
    borrowed.append(path)


def lend_users_files(event: str, arguments: tuple) -> None:
    if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_TRUNC):
        borrow(arguments[0])
    elif event == "subprocess.Popen":
        for word in [arguments[1]] if isinstance(arguments[1], str) else arguments[1]:
            borrow(word)
    elif event == "import":
        added = [folder for folder in sys.path if folder not in known_path]
        wanted = [users_path(folder) for folder in added if lies_in(os.path.dirname(run_folder), folder)]
        sys.path.extend(wanted)
        known_path.extend(added + wanted)


def give_back() -> None:
    for path in borrowed:
        if os.path.isfile(path) and os.path.getmtime(path) == 0:
            os.remove(path)


# A generator or a reference may write beside `__file__`, so for them that lies in the run's folder. A
# checker only reads, and may need the real path to start a validator.
if "JUDGE_IS_CHECKER" not in os.environ:
    sys.argv[0] = os.path.join(run_folder, os.path.basename(sys.argv[0]))
    sys.path.insert(0, run_folder)
    atexit.register(give_back)
    if hasattr(sys, "addaudithook"):
        sys.addaudithook(lend_users_files)
helper = type(sys)("__main__")
helper.__file__ = sys.argv[0]
launcher, sys.modules["__main__"] = sys.modules["__main__"], helper


def hide_our_frame(kind: type, error: BaseException, trace: object) -> None:
    sys.__excepthook__(kind, error.with_traceback(trace.tb_next), trace.tb_next)


sys.excepthook = hide_our_frame
exec(code, vars(helper))
