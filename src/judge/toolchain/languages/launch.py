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
exec(code, vars(helper))
