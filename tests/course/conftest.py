import os
import shutil

import pytest


@pytest.fixture(scope="session")
def require():
    """Skip a test whose program is missing. In CI, where .ci/course installs them, fail it."""

    def check(name, found=None):
        if not (shutil.which(name) if found is None else found):
            refuse = pytest.fail if os.environ.get("UPCARD_REQUIRE_COURSE") else pytest.skip
            refuse(f"{name} is not installed: on Debian, run .ci/course")

    return check
