"""The site's files. All but the few at the top are named by their contents, so builds never mix."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from drawodds.base.language import LANGUAGES, speaking
from drawodds.web.page_data import CONNECTS_TO, STATIC, list_presets

SERVICE_WORKER = "service-worker.js"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    f"connect-src {CONNECTS_TO}; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
_HEAD = f"""<meta http-equiv="content-security-policy" content="{_POLICY}" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="static/site/icon.png" />
    <link rel="stylesheet" href="static/site/site.css" />
    """
_FOOT = '<footer><a href="licences.txt">Licences · 许可证</a></footer>\n'


def files_in(path: Path) -> list[Path]:
    return sorted(filter(Path.is_file, [path, *path.rglob("*")]))


def digest(files: Iterable[Path], salt: str = "") -> str:
    hashes = (f"{file.name} {hashlib.sha256(file.read_bytes()).hexdigest()}" for file in files)
    return hashlib.sha256("".join([salt, *hashes]).encode()).hexdigest()[:12]


def _named_by_contents(path: Path) -> Path:
    return path.rename(path.with_stem(f"{path.stem}-{digest(files_in(path))}"))


def _write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")), "utf-8")


def assemble(site: Path, card_file: str) -> None:
    """Puts the page around the runtime that `site` holds."""
    parts: dict[str, Any] = {}
    for path in [site / "pyodide", *sorted(site.glob("*.zip"))]:
        size = sum(file.stat().st_size for file in files_in(path) if file.suffix != ".mjs")
        parts[path.stem] = {"file": _named_by_contents(path).name, "size": size}
    static = shutil.copytree(STATIC, site / "static")
    (static / "transport.js").write_text('export { send } from "./site/transport.js";\n')
    _write_json(static / "site/parts.json", {"parts": parts, "cardFile": card_file})
    for language in LANGUAGES:
        with speaking(language):
            _write_json(static / f"site/games.{language}.json", list_presets())
    page, offline = _take(static / "index.html"), _take(static / "site/offline.js")
    folder = _named_by_contents(static).name

    page = page.replace("<title>", _HEAD + "<title>").replace("</body>", _FOOT + "</body>")
    page = page.replace('"static/', f'"{folder}/')
    (site / "index.html").write_text(page, "utf-8")
    icon = {"src": f"{folder}/site/icon.png", "sizes": "512x512", "purpose": "any maskable"}
    app = {"name": "drawodds", "start_url": ".", "display": "standalone", "icons": [icon]}
    _write_json(site / "manifest.json", app | {"theme_color": "#0f766e"})
    files = files_in(site)
    names = [file.relative_to(site).as_posix() for file in files if file.name != "index.html"]
    build = json.dumps({"id": digest(files), "page": page, "files": names})
    (site / SERVICE_WORKER).write_text(f"self.build = {build};\n{offline}", "utf-8")


def _take(path: Path) -> str:
    text = path.read_text("utf-8")
    path.unlink()
    return text
