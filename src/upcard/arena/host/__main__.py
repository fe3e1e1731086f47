"""The bot process's entry point. Its Python may lack upcard, so it imports this copy by path."""

import importlib.util
import sys
from pathlib import Path

if __name__ == "__main__" and sys.hexversion >= 0x03080000:
    here = Path(__file__).resolve().parent
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != here]
    spec = importlib.util.spec_from_file_location("upcard", here.parents[1] / "__init__.py")
    assert spec is not None
    assert spec.loader is not None
    sys.modules["upcard"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["upcard"])

    from upcard.arena.host.serve import main

    main()
