"""What PyInstaller cannot find alone: modules that load lazily, and the stub that lists them."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules  # type: ignore

datas = collect_data_files("mazepath", includes=["__init__.pyi"])
hiddenimports = collect_submodules("mazepath", lambda name: "._pyinstaller" not in name)
