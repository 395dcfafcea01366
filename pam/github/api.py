"""A small client for GitHub's REST API: pages, rate limits, retries and archives."""

import gzip
import itertools
import json
import logging
import re
import shutil
import tarfile
import tempfile
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode, urljoin, urlsplit

import urllib3

from pam.errors import GraderError, UsageError
from pam.github import archive, connections
from pam.submission.folder import TooLarge
from pam.version import __version__

DEFAULT_API = "https://api.github.com"
_TRIES = 4
_MOST_PAGES = 1000
_MOST_REDIRECTS = 5
_JSON = "application/vnd.github+json"
_PROXY_ADVICE = "Check the address, user and password in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY."


class Refused(GraderError):
    """GitHub answered with an error status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class RateLimited(GraderError):
    """The limit lasts longer than the caller will wait."""


class GitHub:
    def __init__(self, api: str, token: str | None, *, permission: str, patience: float) -> None:
        """`permission` tells the user what the token needs. `patience` is the longest wait for a rate limit."""
        self._api, self._permission, self._patience = api.rstrip("/"), permission, patience
        address = urlsplit(self._api)
        if address.scheme not in ("http", "https") or not address.hostname:
            raise UsageError(f"{api} is not the address of GitHub's API. It should look like {DEFAULT_API}.")
        if token and not re.fullmatch(r"[!-~]+", token):
            raise UsageError("The token holds spaces or other characters that no token has. Copy it again.")
        self._headers = {
            "User-Agent": f"pam/{__version__}",
            "X-GitHub-Api-Version": "2022-11-28",
        }
        self._token = token
        self._pools: dict[tuple[str, str], urllib3.PoolManager] = {}

    def _follow(self, url: str, accept: str, stream: bool) -> urllib3.BaseHTTPResponse:
        """Follow redirects one by one, since each host has its own proxy and only the API's may see the token."""
        for _ in range(_MOST_REDIRECTS + 1):
            origin = urlsplit(url)[:2]
            headers = {**self._headers, "Accept": accept}
            if self._token and origin == urlsplit(self._api)[:2]:
                headers["Authorization"] = f"Bearer {self._token}"
            if origin not in self._pools:
                self._pools[origin] = connections.pool_for(url)
            pool = self._pools[origin]
            response = pool.request("GET", url, headers=headers, preload_content=not stream, redirect=False)
            location = response.get_redirect_location()
            if not location:
                return response
            response.drain_conn()
            url = urljoin(url, location)
        raise GraderError(f"{self._api} redirected a request more than {_MOST_REDIRECTS} times.")

    def _get(self, url: str, *, accept: str = _JSON, stream: bool = False) -> urllib3.BaseHTTPResponse:
        for attempt in range(_TRIES):
            try:
                response = self._follow(url, accept, stream)
                if response.status == 200:
                    return response
                said = _message(response)
            except urllib3.exceptions.HTTPError as error:
                cause = getattr(error, "reason", None) or error
                advice = _PROXY_ADVICE if isinstance(cause, urllib3.exceptions.ProxyError) else "Check the network."
                raise GraderError(f"Cannot reach {self._api}: {type(cause).__name__}. {advice}") from error
            wait = _rate_limit_wait(response, said, attempt)
            if wait is None:
                raise Refused(response.status, self._explain(response.status, urlsplit(url).path, said))
            if wait > self._patience or attempt == _TRIES - 1:
                break
            logging.getLogger("pam").warning("GitHub's rate limit is reached. Waiting %d s.", wait)
            time.sleep(wait)
        raise RateLimited(f"GitHub's rate limit is reached. Try again in {max(1, round((wait or 0) / 60))} min.")

    def _explain(self, status: int, path: str, said: str) -> str:
        if status == 407:
            return f"The proxy answered 407. {_PROXY_ADVICE}"
        advice = {
            401: "The token is missing, wrong or expired.",
            403: f"The token lacks permission. {self._permission}",
            404: f"It does not exist, or the token cannot see it. {self._permission}",
        }.get(status, "Try again later." if status >= 500 else "")
        reason = f" ({said})" if said else ""
        return f"GitHub answered {status} for {path}{reason}. {advice}".strip()

    def document(self, path: str, **query: str) -> dict[str, Any]:
        """An answer that is one object."""
        response = self._get(f"{self._api}{quote(path)}?{urlencode(query)}")
        try:
            return dict(json.loads(response.data))
        except (ValueError, TypeError) as error:
            raise GraderError(f"The answer for {path} is not what GitHub's API sends.") from error

    def content(self, path: str, most_bytes: int) -> bytes:
        """The start of a file that is attached to a release."""
        response = self._get(f"{self._api}{quote(path)}", accept="application/octet-stream", stream=True)
        try:
            return b"".join(itertools.islice(response.stream(2**16), most_bytes // 2**16))
        except urllib3.exceptions.HTTPError as error:
            raise GraderError(f"The download of {path} was cut off. Try again later.") from error
        finally:
            response.close()

    def items(self, path: str, key: str | None = None, **query: str) -> Iterator[dict[str, Any]]:
        """Every item of a list, page after page. `key` names the list where the answer is an object."""
        url = f"{self._api}{quote(path)}?{urlencode({**query, 'per_page': 100})}"
        for _ in range(_MOST_PAGES):
            response = self._get(url)
            try:
                document = json.loads(response.data)
                page = [dict(item) for item in (document[key] if key else document)]
            except (ValueError, KeyError, TypeError) as error:
                raise GraderError(f"The answer for {path} is not what GitHub's API sends.") from error
            yield from page
            following = re.search(r'<([^>]+)>;\s*rel="next"', response.headers.get("Link", ""))
            if not following:
                return
            url = following[1]
            if urlsplit(url)[:2] != urlsplit(self._api)[:2]:
                raise GraderError(f"The next page of {path} is on another host, and the token is not sent there.")
        raise GraderError(f"{path} has more than {_MOST_PAGES} pages.")

    def download(self, repository: str, ref: str, target: Path) -> None:
        """Put a commit's files into an empty folder. If that fails, the folder is left empty."""
        url = f"{self._api}/repos/{quote(repository)}/tarball/{quote(ref)}"
        for attempt in range(_TRIES):
            time.sleep(0.3 * attempt)
            response = self._get(url, stream=True)
            with tempfile.TemporaryFile() as file:
                try:
                    for chunk in response.stream(2**16):
                        file.write(chunk)
                        if file.tell() > archive.MAX_BYTES:
                            raise TooLarge(f"Your repository is larger than {archive.MAX_BYTES // 2**20} MB.")
                    file.seek(0)
                    archive.unpack(file, target)
                    return
                except (urllib3.exceptions.HTTPError, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError):
                    _empty(target)
                except BaseException:
                    _empty(target)
                    raise
                finally:
                    response.close()
        raise GraderError(f"The download of {repository} was broken or cut off {_TRIES} times. Try again later.")


def _empty(folder: Path) -> None:
    for entry in folder.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink()


def _message(response: urllib3.BaseHTTPResponse) -> str:
    try:
        return str(json.loads(response.data)["message"])[:200]
    except (ValueError, KeyError, TypeError):
        return ""


def _rate_limit_wait(response: urllib3.BaseHTTPResponse, said: str, attempt: int) -> float | None:
    """Seconds to wait, or None if this is no rate limit."""
    headers = response.headers
    if response.status not in (403, 429):
        return None
    if headers.get("retry-after", "").isdecimal():
        return int(headers["retry-after"])
    if headers.get("x-ratelimit-remaining") == "0" and headers.get("x-ratelimit-reset", "").isdecimal():
        return max(0.0, int(headers["x-ratelimit-reset"]) - time.time()) + 1
    return 60 * 2.0**attempt if response.status == 429 or "rate limit" in said.lower() else None
