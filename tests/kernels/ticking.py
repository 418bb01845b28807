"""Press Ctrl-C at a moment that a test chooses, on any platform."""

import _thread
import signal
import threading
from contextlib import contextmanager

import pytest

_SECONDS = 0.01


@contextmanager
def _real_signals():
    signal.setitimer(signal.ITIMER_REAL, _SECONDS, _SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


@contextmanager
def _simulated_signals():
    """Like Ctrl-C on Windows, these do not wake a thread that waits for a lock."""
    stopped = threading.Event()

    def tick():
        while not stopped.wait(_SECONDS):
            _thread.interrupt_main()

    (thread := threading.Thread(target=tick)).start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


@contextmanager
def ctrl_c_when(is_time):
    """Show `is_time` the main thread's frame at each tick, and expect the one interrupt."""
    pressed = []

    def handler(_, frame):
        if not pressed and is_time(frame):
            pressed.append(True)
            raise KeyboardInterrupt

    has_timer = hasattr(signal, "setitimer")
    number = signal.SIGALRM if has_timer else signal.SIGINT
    ticks = _real_signals if has_timer else _simulated_signals
    previous = signal.signal(number, handler)
    try:
        with ticks(), pytest.raises(KeyboardInterrupt) as raised:
            try:
                yield raised
            finally:
                pressed.append(True)
    finally:
        signal.signal(number, previous)
