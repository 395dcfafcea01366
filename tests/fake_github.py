"""A loopback server that follows GitHub's documented REST API, and a second one that serves its archives."""

import io
import json
import re
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

TOKEN = "test-token"
PAGE = 2


def tarball(files, commit="0" * 40, members=()):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz", pax_headers={"comment": commit}) as tar:
        for member in members:
            tar.addfile(member, io.BytesIO(b"x" * member.size))
        for name, text in files.items():
            member = tarfile.TarInfo(f"org-repo-{commit[:7]}/{name}")
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def report(points, most=100):
    return {"title": "Autograding report", "message": json.dumps({"totalPoints": points, "maxPoints": most})}


class FakeGitHub:
    def __init__(self):
        self.repositories = {}  # Name: pushes, oldest first.
        self.faults = []  # (path pattern, status, headers, body), each served once.
        self.archive_requests = []
        self.pushes = []

    def push(self, repository, files, *, at="2026-03-01T10:00:00Z", annotations=(), run=True, archive=None):
        commit = f"{len(self.pushes) + 1:02}" * 20
        push = {"id": len(self.pushes), "sha": commit, "at": at, "annotations": list(annotations), "run": run}
        self.pushes.append(push | {"archive": archive or tarball(files, commit)})
        self.repositories.setdefault(repository, []).append(self.pushes[-1])
        return commit

    def __enter__(self):
        self._servers = [self._serve(self._api), self._serve(self._archives)]
        self.url, self._archive_url = (f"http://127.0.0.1:{server.server_port}" for server in self._servers)
        return self

    def __exit__(self, *_):
        for server in self._servers:
            server.shutdown()
            server.server_close()

    def _serve(self, answer):
        faults = self.faults

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                fault = next((fault for fault in faults if re.search(fault[0], self.path)), None)
                status, headers, body = faults.pop(faults.index(fault))[1:] if fault else answer(self)
                body = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        return server

    def _archives(self, request):
        self.archive_requests.append(dict(request.headers))
        return 200, {}, self.pushes[int(request.path.rpartition("/")[2])]["archive"]

    def _api(self, request):
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            return 401, {}, {"message": "Bad credentials"}
        path = urlsplit(request.path).path
        if re.fullmatch("/orgs/(org|my-course)/repos", path):
            names = sorted(self.repositories)
            items = [{"name": n, "default_branch": "main", "html_url": f"https://example.com/org/{n}"} for n in names]
            return self._page(request, items)
        parts = re.fullmatch(r"/repos/[^/]+/([^/]+)/(.+)", path)
        if not parts or parts[1] not in self.repositories:
            return 404, {}, {"message": "Not Found"}
        pushes, rest = self.repositories[parts[1]], parts[2]
        if rest == "actions/runs":
            runs = [{"head_sha": p["sha"], "created_at": p["at"], "event": "push"} for p in pushes[::-1] if p["run"]]
            return self._page(request, runs, "workflow_runs")
        if not pushes:
            return 409, {}, {"message": "Git Repository is empty."}
        if check := re.fullmatch(r"check-runs/(\d+)/annotations", rest):
            return self._page(request, self.pushes[int(check[1])]["annotations"])
        push = next((push for push in pushes if push["sha"] in rest), pushes[-1])
        if rest.startswith("tarball/"):
            return 302, {"Location": f"{self._archive_url}/archive/{push['id']}"}, b""
        checks = [{"id": push["id"], "status": "completed", "completed_at": push["at"]}] * push["run"]
        return self._page(request, checks, "check_runs")

    def _page(self, request, items, key=None):
        address = urlsplit(request.path)
        query = dict(parse_qsl(address.query))
        page = int(query.get("page", 1))
        following = f'<{self.url}{address.path}?{urlencode(query | {"page": page + 1})}>; rel="next"'
        shown = items[(page - 1) * PAGE : page * PAGE]
        headers = {"Link": following} if page * PAGE < len(items) else {}
        return 200, headers, {"total_count": len(items), key: shown} if key else shown
