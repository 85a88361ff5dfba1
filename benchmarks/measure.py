"""Timing and reporting for the benchmarks."""

import gc
import os
import random
import subprocess
import sys
import time

os.environ["TQDM_DISABLE"] = "1"


def timed(job, *arguments, **options):
    """Seconds taken, and the result."""
    start = time.perf_counter()
    result = job(*arguments, **options)
    return time.perf_counter() - start, result


def forget_results():
    """Empty every cache of tables and results. Compiled code stays."""
    for name, module in list(sys.modules.items()):
        for thing in vars(module).values() if name.startswith("mastermind_nb") else ():
            if hasattr(thing, "cache_clear"):
                thing.cache_clear()
    gc.collect()


def in_new_process(code, setup="", **environment):
    """Seconds that the code takes in a fresh Python, and that process's peak memory in MB."""
    program = (
        f"import time\n{setup}\nstart = time.perf_counter()\n{code}\n"
        "seconds = time.perf_counter() - start\n"
        # Not ru_maxrss, which a process inherits from its parent.
        "print(seconds, open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    output = subprocess.check_output([sys.executable, "-c", program], env=os.environ | environment)
    seconds, kilobytes = output.split()[-2:]
    return float(seconds), int(kilobytes) / 1024


def random_codes(pegs, colours, count, seed):
    chance = random.Random(seed)
    return [[chance.randint(1, colours) for _ in range(pegs)] for _ in range(count)]


def ms(seconds):
    return f"{seconds * 1000:,.0f}" if seconds >= 0.01 else f"{seconds * 1000:.2g}"


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
