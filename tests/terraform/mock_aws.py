"""Serves a mock of AWS on port 5000 until its input ends. It runs only in a namespace that has nothing but loopback."""

import fcntl
import logging
import socket
import struct
import subprocess
import sys
import tempfile

from moto.server import ThreadedMotoServer

SET_INTERFACE_FLAGS = 0x8914
UP = 1

if [name for _, name in socket.if_nameindex()] != ["lo"]:
    sys.exit("the network namespace has more than loopback")
with socket.socket() as handle:
    fcntl.ioctl(handle, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))

with tempfile.NamedTemporaryFile("w", buffering=1) as hosts:
    # The provider puts the account in front of one service's host. Only this namespace sees the file.
    hosts.write("127.0.0.1 localhost 123456789012.localhost\n")
    subprocess.run(["mount", "--bind", hosts.name, "/etc/hosts"], check=True)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    ThreadedMotoServer("127.0.0.1", 5000, verbose=False).start()
    print("ready", flush=True)
    sys.stdin.read()
