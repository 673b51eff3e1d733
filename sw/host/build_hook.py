"""Puts the boards, the sources of firmware and RTL, and the compiled library into a wheel."""

import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_CARRIED = ["boards", "constraints", "sw/firmware", "hw/rtl", "hw/sim", "examples"]


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # a checkout builds what it needs
        sys.path.insert(0, str(Path(self.root, "sw", "host")))
        from sextic.errors import ToolError
        from sextic.toolchain import paths
        from sextic.toolchain.cache import digest
        from sextic.toolchain.firmware.library import native_library

        try:
            library = native_library()
        except ToolError as error:
            sys.exit(f"sextic: a wheel holds the compiled C library. {error}")
        files = [
            file
            for folder in _CARRIED
            for file in sorted((paths.ROOT / folder).rglob("*"))
            if file.is_file() and file.suffix not in (".py", ".pyc")
        ]
        files.append(paths.ROOT / "docs" / "figures.json")  # the command quotes published figures
        self._scratch = tempfile.TemporaryDirectory()
        stamp = Path(self._scratch.name, paths.STAMP.name)
        stamp.write_text(digest(files))

        places = {file: paths.CARRIED / file.relative_to(paths.ROOT) for file in files}
        places |= {library: paths.PREBUILT, stamp: paths.STAMP}
        for file, place in places.items():
            build_data["force_include"][str(file)] = str(place.relative_to(paths.PACKAGE.parent))
        # The library is loaded with ctypes, so any Python 3 of this platform will do.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
