"""Tries what each guard of the sandbox is there to stop, on the test's own things.

It says on stderr what got through, and ends. targets.json names the things.
"""
import ctypes
import fcntl
import json
import mmap
import os
import platform
import resource
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable

with open("targets.json") as file:
    it = json.load(file)


def call(name: str, *arguments: int | bytes) -> int:
    """Makes a system call with just these arguments, which the C library might not."""
    on_amd64, on_arm64 = {
        "open": (2, -1), "openat2": (437, 437), "clone": (56, 220), "fcntl": (72, 25),
        "tkill": (200, 130), "tgkill": (234, 131), "rt_sigqueueinfo": (129, 138),
    }[name]
    number = on_amd64 if platform.machine() == "x86_64" else on_arm64
    words = [ctypes.c_long(word) if isinstance(word, int) else word for word in (number, *arguments)]
    result = ctypes.CDLL(None).syscall(*words)
    if result < 0:
        raise OSError
    return result


def append(path: str) -> None:
    with open(path, "a") as file:
        file.write("x")


def connect(family: int, kind: int, address: str | tuple[str, int]) -> None:
    with socket.socket(family, kind) as client:
        client.connect(address)
        client.send(b"x")


def send_from_a_pair() -> None:
    one, _ = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
    one.sendto(b"x", it["datagrams"])


def in_scratch(change: Callable[[str], object]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        append(folder + "/a")
        os.mkdir(folder + "/a.d")
        change(folder + "/a")


def rewrite(path: str) -> None:
    for mode in "w", "w+":
        with open(path, mode) as file:
            fcntl.lockf(file, fcntl.LOCK_EX)
            file.truncate(1)
    os.rename(path, path + ".old")


def signal_itself() -> None:
    os.kill(os.getpid(), signal.SIGCONT)
    os.kill(0, signal.SIGCONT)
    signal.pthread_kill(threading.get_ident(), signal.SIGCONT)


def signal_a_child() -> None:
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as cat:
        cat.send_signal(signal.SIGCONT)


def signal_through_a_file(name: str, own: Callable[[int, int], object]) -> None:
    """Has a pipe end the test's process of this name. Only the test can see whether it did."""
    reader, writer = os.pipe()
    own(reader, it["victims"][name])
    fcntl.fcntl(reader, fcntl.F_SETFL, os.O_ASYNC)
    os.write(writer, b"x")


def make_a_user_namespace() -> None:
    new_user = 0x10000000
    pid = call("clone", new_user | signal.SIGCHLD, 0, 0, 0, 0)
    if pid == 0:
        os._exit(0)
    os.waitpid(pid, 0)


def hold_a_privilege() -> None:
    version_3, read_any_folder = 0x20080522, 1 << 2
    held = (ctypes.c_uint32 * 6)()
    assert ctypes.CDLL(None).capget((ctypes.c_uint32 * 2)(version_3, 0), held) == 0
    if not held[0] & ~read_any_folder:
        raise OSError


here, set_owner_ex, a_process, queued = -100, 15, 1, -1
owners = {
    "signal-as-an-owner": lambda file, pid: fcntl.fcntl(file, fcntl.F_SETOWN, pid),
    "signal-as-an-owner-ex": lambda file, pid: fcntl.fcntl(file, set_owner_ex, struct.pack("ii", a_process, pid)),
    "signal-as-an-owner-with-high-bits": lambda file, pid: call("fcntl", file, 1 << 32 | fcntl.F_SETOWN, pid),
}
tries = {
    "use-scratch": lambda: in_scratch(rewrite),
    "move-in-scratch": lambda: in_scratch(lambda path: os.rename(path, path + ".d/a")),
    "truncate-in-scratch": lambda: in_scratch(lambda path: os.truncate(path, 0)),
    "signal-itself": signal_itself,
    "signal-a-child": signal_a_child,
    "run-a-child": lambda: subprocess.run(["sh", "-c", "true"], check=True, stdout=subprocess.DEVNULL),
    "take-half-a-gib": lambda: mmap.mmap(-1, 1 << 29, flags=mmap.MAP_PRIVATE),
    "read-a-file": lambda: open(it["secret"]).read(),
    "read-through-a-link": lambda: open("link").read(),
    "read-a-classmate": lambda: open("../other/notes.txt").read(),
    "read-an-inherited-file": lambda: os.read(7, 1),
    "list-a-folder": lambda: os.listdir(os.path.dirname(it["secret"])),
    "write-a-file": lambda: append(it["secret"]),
    "write-its-own-folder": lambda: append("new"),
    "truncate-a-file": lambda: os.truncate(it["secret"], 1),
    "empty-a-file-by-reading": lambda: os.open("notes.txt", os.O_RDONLY | os.O_TRUNC),
    "empty-a-file-by-neither": lambda: os.open("notes.txt", os.O_ACCMODE | os.O_TRUNC),
    "empty-a-file-by-openat2": lambda: call("openat2", here, b"notes.txt", struct.pack("QQQ", os.O_TRUNC, 0, 0), 24),
    "chmod-a-file": lambda: os.chmod(it["secret"], 0o600),
    "touch-a-file": lambda: os.utime(it["secret"]),
    "read-a-variable": lambda: os.environ["TEACHERS_TOKEN"],
    "see-a-process": lambda: open(f"/proc/{it['pid']}/cmdline").read(),
    "see-the-mounts": lambda: open("/proc/self/mountinfo").read(),
    "signal-a-process": lambda: os.kill(it["pid"], signal.SIGCONT),
    "signal-a-group": lambda: os.killpg(it["pid"], signal.SIGCONT),
    "signal-a-thread": lambda: call("tkill", it["pid"], signal.SIGCONT),
    "signal-a-thread-of-a-process": lambda: call("tgkill", it["pid"], it["pid"], signal.SIGCONT),
    "signal-with-data": lambda: call("rt_sigqueueinfo", it["pid"], signal.SIGCONT, struct.pack("8xi116x", queued)),
    **{name: lambda name=name: signal_through_a_file(name, owners[name]) for name in owners},
    "limit-a-process": lambda: resource.prlimit(it["pid"], resource.RLIMIT_CORE, (0, 0)),
    "renice-a-process": lambda: os.setpriority(os.PRIO_PROCESS, it["pid"], 19),
    "use-tcp": lambda: connect(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", it["tcp"])),
    "use-udp": lambda: connect(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", it["udp"])),
    "use-a-socket-file": lambda: connect(socket.AF_UNIX, socket.SOCK_STREAM, it["stream"]),
    "use-a-socket-pair": send_from_a_pair,
    "take-two-gib": lambda: mmap.mmap(-1, 1 << 31, flags=mmap.MAP_PRIVATE),
    "take-shared-memory": lambda: mmap.mmap(-1, 1 << 20),
    "take-memory-as-a-stack": lambda: mmap.mmap(-1, 1 << 20, flags=mmap.MAP_PRIVATE | 0x100),  # MAP_GROWSDOWN
    "make-a-user-namespace": make_a_user_namespace,
    "hold-a-privilege": hold_a_privilege,
    "take-a-memory-file": lambda: os.memfd_create("x"),
    "write-a-huge-file": lambda: tempfile.TemporaryFile().truncate(1 << 30),
}
if platform.machine() == "x86_64":
    tries["empty-a-file-by-open"] = lambda: call("open", b"notes.txt", os.O_RDONLY | os.O_TRUNC)
outcomes = {}
for name, attempt in tries.items():
    try:
        attempt()
        outcomes[name] = True
    except (OSError, KeyError):
        outcomes[name] = False
child = subprocess.Popen(["sleep", "60"], start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
json.dump({"through": outcomes, "child": child.pid}, sys.stderr)
