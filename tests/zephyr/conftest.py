import pytest

from sextic.toolchain.bootstrap import renode
from sextic.toolchain.bootstrap.setup import install_extra


@pytest.fixture(scope="session", autouse=True)
def _tools():
    """Nothing here is skipped for want of a tool."""
    assert renode.is_installed(), "These tests need Renode, and so micromamba, mamba or conda"
    install_extra("feather", "smpmgr")


@pytest.fixture
def patient(monkeypatch):
    """Renode is slower than a board."""
    monkeypatch.setattr("sextic.device.port._LATER_WAITS", [300])
    monkeypatch.setattr("sextic.device.rpc.SILENCE", 120.0)
