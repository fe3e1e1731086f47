"""The pages' files."""

import mimetypes
from pathlib import Path

STATIC = Path(__file__).parent / "static"

# Windows may have .js down as plain text, which a browser will not run as a module.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
