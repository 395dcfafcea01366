"""Connections that retry, each through the proxy that the environment names for its host."""

import base64
import urllib.request
from typing import Any
from urllib.parse import unquote_to_bytes, urlsplit

import urllib3

from pam.errors import UsageError

_RETRIES = urllib3.Retry(
    total=None,
    connect=3,
    read=3,
    status=3,
    other=0,
    backoff_factor=0.3,
    status_forcelist=(500, 502, 503, 504),
    respect_retry_after_header=False,
    raise_on_status=False,
)


def pool_for(url: str) -> urllib3.PoolManager:
    options: dict[str, Any] = {"retries": _RETRIES, "timeout": urllib3.Timeout(connect=15, read=60)}
    address, proxies = urlsplit(url), urllib.request.getproxies()
    kind = address.scheme if address.scheme in proxies else "all"
    if kind not in proxies or urllib.request.proxy_bypass(address.netloc):
        return urllib3.PoolManager(**options)
    scheme, separator, rest = proxies[kind].strip().partition("://")
    if not separator:
        scheme, rest = "http", scheme
    login, _, host = rest.rpartition("@")
    headers = {}
    if login:
        user, _, password = login.partition(":")
        secret = base64.b64encode(unquote_to_bytes(f"{user}:{password}")).decode()
        headers["Proxy-Authorization"] = f"Basic {secret}"
    try:
        return urllib3.ProxyManager(f"{scheme}://{host}", proxy_headers=headers, **options)
    except urllib3.exceptions.LocationValueError:
        # The value is not shown, since it may hold a password.
        raise UsageError(
            f"{kind.upper()}_PROXY does not name an HTTP proxy. Write it as http://HOST:PORT or "
            "http://USER:PASSWORD@HOST:PORT."
        ) from None
