"""Fetches nginx's sources from the server on loopback, as a browser would."""
import http.client
import time
from pathlib import Path

time.sleep(1)
paths = sorted(str(path.relative_to("src")) for path in Path("src").rglob("*"))
visits: list[tuple[str, dict[str, str]]] = [
    ("/", {}), ("/proxied/", {}), ("/", {"Accept-Encoding": "gzip"}),
    ("/", {"Range": "bytes=0-99"})]
for prefix, headers in visits:
    connection = http.client.HTTPConnection("127.0.0.1", 8080)
    for path in [*paths, "core/", "missing"]:
        connection.request("GET", f"{prefix}{path}?from=test",
                           headers={"User-Agent": "Mozilla/5.0 (X11; Linux)", "Cookie": "id=1",
                                    "Accept": "*/*", **headers})
        connection.getresponse().read()
