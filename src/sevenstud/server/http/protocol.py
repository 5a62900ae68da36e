"""Uvicorn's quick HTTP parser, with the limit on headers that only its slow one has."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from sevenstud.server import limits


class BoundedProtocol(HttpToolsProtocol):
    _held = 0  # bytes since the parser last handed anything on

    def data_received(self, data: bytes) -> None:
        self._held += len(data)
        super().data_received(data)
        if self._held > limits.HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self._held = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)
