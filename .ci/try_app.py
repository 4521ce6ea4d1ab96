"""The installed app serves its page and its gallery, and makes a wheel. Needs no other library."""

import io
import json
import os
import re
import subprocess
import tempfile
import zipfile
from urllib.request import ProxyHandler, build_opener

state = tempfile.TemporaryDirectory()
os.environ["FAB_STATE_FOLDER"] = state.name
command = ["fab", "app", "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        address = server.stdout.readline().split()[-1].rstrip("/")

        def ask(path, body=None):
            sent = body and json.dumps(body).encode()
            return build_opener(ProxyHandler({})).open(address + path, sent, timeout=300).read()

        for path in re.findall(r'(?:src|href)="(static/[^"]+)"', ask("/").decode()):
            ask(f"/{path}")
        jobs = {job["name"]: job for job in json.loads(ask("/api/gallery"))}
        ask("/static/pictures/class-picker.webp")
        design = {"product": "wheel", "config": jobs["class-picker"]["example"]}
        last = json.loads(ask("/api/make", design).splitlines()[-1])
        assert "result" in last, last
        files = zipfile.ZipFile(io.BytesIO(ask(f"/api/builds/{last['result']['build']}.zip")))
        assert "sheet-01.svg" in files.namelist()
        print("The app made", *files.namelist())
    finally:
        server.terminate()
