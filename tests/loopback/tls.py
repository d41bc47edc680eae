"""A certificate for 127.0.0.1, made by the openssl program for one run."""

import ssl
import subprocess
from pathlib import Path


def certify(folder: Path) -> tuple[ssl.SSLContext, dict[str, str]]:
    """The server's context, and the environment in which a bot uses TLS and trusts that server."""
    certificate, key = folder / "loopback.crt", folder / "loopback.key"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=loopback"
    files = ["-out", str(certificate), "-keyout", str(key)]
    subprocess.run(
        [*request.split(), "-addext", "subjectAltName=IP:127.0.0.1", *files], check=True, capture_output=True
    )
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    return context, {"LOOPBACK_TLS": "1", "SSL_CERT_FILE": str(certificate)}
