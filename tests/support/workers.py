"""A worker's own code on a thread of the test's process, where the kernels are loaded already."""

import asyncio
import socket
import threading

from sevenstud.server.worker.child import serve


class ThreadAsProcess:
    @classmethod
    async def start(cls):
        self, (ours, theirs) = cls(), socket.socketpair()
        threading.Thread(target=_serve_on, args=[theirs], daemon=True).start()
        self.stdout, self.stdin = await asyncio.open_connection(sock=ours)
        return self

    def kill(self):
        self.stdin.transport.abort()

    async def wait(self):
        return 0


def _serve_on(connection):
    with connection:
        serve(connection.makefile("rb"), connection.makefile("wb"))
