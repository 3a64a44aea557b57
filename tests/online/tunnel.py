"""A tunnel's company, acted out on loopback: nginx for TLS, in front of a real `ssh -R`."""

import getpass
import os
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

from tests.helpers import wait_until
from tests.online.phone import installed
from tests.online.tables import listening

NGINX = """
daemon off; master_process off; pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{public_port} ssl;
        ssl_certificate tls.crt; ssl_certificate_key tls.key;
        location / {{
            proxy_pass http://127.0.0.1:{forwarded_port};
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-For $remote_addr;
            proxy_set_header X-Forwarded-Proto https;
            {websockets}
        }}
    }}
}}
"""
WEBSOCKETS = "proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;"
SSHD = """
HostKey {folder}/key
AuthorizedKeysFile {folder}/key.pub
StrictModes no
UsePAM no
"""
MAKE_CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=tunnel.test "
    "-keyout tls.key -out tls.crt"
)


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


class Tunnel(ExitStack):
    """The proxy runs from the start. It answers 502 until `open`, and again after `drop`."""

    def __init__(self, folder, websockets):
        super().__init__()
        self._programs = {
            name: installed(name) for name in ("nginx", "openssl", "ssh", "ssh-keygen", "sshd")
        }
        if os.geteuid() == 0:  # Root's sshd needs the empty folder that its service would make.
            Path("/run/sshd").mkdir(exist_ok=True)
        self._folder = folder
        self._public_port, self._forwarded_port = free_ports(2)
        (folder / "sshd.conf").write_text(SSHD.format(folder=folder))
        (folder / "nginx.conf").write_text(
            NGINX.format(
                public_port=self._public_port,
                forwarded_port=self._forwarded_port,
                websockets=WEBSOCKETS if websockets else "",
            )
        )
        assert self._start("openssl", *MAKE_CERTIFICATE.split()).wait() == 0
        assert self._start("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key").wait() == 0
        proxy = self._start("nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr")
        self._wait_for_port(proxy, self._public_port)

    def address(self, name):
        return f"https://{name}.tunnel.test:{self._public_port}"

    def open(self, target):
        """Forward to `target`. sshd talks to this one client over pipes, and opens no port."""
        options = {
            "ProxyCommand": f"{self._programs['sshd']} -i -e -f {self._folder}/sshd.conf",
            "UserKnownHostsFile": "known_hosts",
            "StrictHostKeyChecking": "accept-new",
            "IdentitiesOnly": "yes",
            "BatchMode": "yes",
            "ExitOnForwardFailure": "yes",
        }
        self._ssh = self._start(
            *("ssh", "-N", "-F", "none", "-i", "key"),
            *(f"-o{name}={value}" for name, value in options.items()),
            *("-R", f"127.0.0.1:{self._forwarded_port}:{target}", f"{getpass.getuser()}@127.0.0.1"),
        )
        self._wait_for_port(self._ssh, self._forwarded_port)

    def drop(self):
        self._ssh.terminate()
        wait_until(lambda: not listening(f"//127.0.0.1:{self._forwarded_port}"))

    def _start(self, name, *arguments):
        command = [self._programs[name], *arguments]
        process = self.enter_context(
            subprocess.Popen(command, cwd=self._folder, stdin=subprocess.DEVNULL)
        )
        self.callback(process.terminate)
        return process

    def _wait_for_port(self, process, port):
        wait_until(lambda: process.poll() is not None or listening(f"//127.0.0.1:{port}"))
        assert process.poll() is None
