"""Runs a command, and prints its wall time, CPU time and peak memory as JSON. Node cannot see a child's peak memory."""

import json
import os
import subprocess
import sys
import time

started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
seconds = time.perf_counter() - started

# macOS counts bytes, and Linux kibibytes.
mebibytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps({"seconds": seconds, "cpu_seconds": usage.ru_utime + usage.ru_stime, "mebibytes": mebibytes}))
sys.exit(os.waitstatus_to_exitcode(status))
