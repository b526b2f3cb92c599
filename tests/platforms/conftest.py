"""These checks are slow and need tools of their own, so only .ci/platforms collects them."""

import os

collect_ignore_glob = [] if os.environ.get("PLATFORM_CHECKS") else ["test_*.py"]
