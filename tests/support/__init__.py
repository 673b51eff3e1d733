"""What tests of several subjects share."""

import pytest

pytest.register_assert_rewrite("support.checks", "support.subjects")
