# Uses no CPU time, so only the wall limit can end it.
import time

time.sleep(600)
