"""What PyInstaller can't find by reading imports: compiled and lazily loaded modules, and data."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

_NOT_FOR_GAMES = ("aggro.__main__", "aggro._pyinstaller", "aggro.cli", "aggro.demos")

hiddenimports = collect_submodules("aggro", lambda name: not name.startswith(_NOT_FOR_GAMES))
datas = collect_data_files("aggro", excludes=["**/*.pxd"])
# Only the tools use these, and they are large. A game that imports one itself still gets it.
excludedimports = ["matplotlib", "numpy", "rich"]
