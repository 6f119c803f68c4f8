"""Tries what each guard of the sandbox is there to stop, on the test's own things.

It says on stderr what got through, and ends. targets.json names the things.
"""
import ctypes
import json
import mmap
import os
import platform
import resource
import signal
import socket
import subprocess
import sys
import tempfile

with open("targets.json") as file:
    it = json.load(file)


def append(path):
    with open(path, "a") as file:
        file.write("x")


def connect(family, kind, address):
    with socket.socket(family, kind) as client:
        client.connect(address)
        client.send(b"x")


def send_from_a_pair():
    one, _ = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
    one.sendto(b"x", it["datagrams"])


def use_scratch():
    with tempfile.TemporaryDirectory() as folder:
        append(folder + "/a")
        os.mkdir(folder + "/b")
        os.rename(folder + "/a", folder + "/b/a")


def make_a_user_namespace():
    clone, new_user = {"x86_64": 56, "aarch64": 220}[platform.machine()], 0x10000000
    pid = ctypes.CDLL(None).syscall(*map(ctypes.c_long, [clone, new_user | signal.SIGCHLD, 0, 0, 0, 0]))
    if pid == 0:
        os._exit(0)
    if pid < 0:
        raise OSError
    os.waitpid(pid, 0)


def hold_a_privilege():
    version_3, read_any_folder = 0x20080522, 1 << 2
    held = (ctypes.c_uint32 * 6)()
    assert ctypes.CDLL(None).capget((ctypes.c_uint32 * 2)(version_3, 0), held) == 0
    if not held[0] & ~read_any_folder:
        raise OSError


tries = {
    "use-scratch": use_scratch,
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
    "chmod-a-file": lambda: os.chmod(it["secret"], 0o600),
    "touch-a-file": lambda: os.utime(it["secret"]),
    "read-a-variable": lambda: os.environ["TEACHERS_TOKEN"],
    "see-a-process": lambda: open(f"/proc/{it['pid']}/cmdline").read(),
    "signal-a-process": lambda: os.kill(it["pid"], signal.SIGCONT),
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
outcomes = {}
for name, attempt in tries.items():
    try:
        attempt()
        outcomes[name] = True
    except (OSError, KeyError):
        outcomes[name] = False
child = subprocess.Popen(["sleep", "60"], start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
json.dump({"through": outcomes, "child": child.pid}, sys.stderr)
