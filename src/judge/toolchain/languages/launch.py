# Runs the judge's copy of a helper as if it were the user's file, so that it finds what lies
# beside that. Arguments: the copy, the user's file, and the helper's own.

import os
import sys

copy: str = sys.argv[1]
sys.argv = sys.argv[2:]
sys.path[0] = os.path.dirname(sys.argv[0])
with open(copy, "rb") as source:
    code = compile(source.read(), copy, "exec")
helper = type(sys)("__main__")
helper.__file__ = sys.argv[0]
launcher, sys.modules["__main__"] = sys.modules["__main__"], helper


def hide_our_frame(kind: type, error: BaseException, trace: object) -> None:
    sys.__excepthook__(kind, error.with_traceback(trace.tb_next), trace.tb_next)


sys.excepthook = hide_our_frame
exec(code, vars(helper))
