import multiprocessing
import os
import signal

from hypothesis import HealthCheck, settings

# The same cases on every run, and no time limit for a busy machine to trip over.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "NO_COLOR", "COLUMNS", "LINES", "WHYDOKU_PLUGINS"):
    os.environ.pop(name, None)

# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--start-method", help="How workers start. Windows and macOS use spawn.")


def pytest_configure(config):
    if method := config.getoption("--start-method"):
        multiprocessing.set_start_method(method, force=True)
