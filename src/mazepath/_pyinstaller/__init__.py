"""Show PyInstaller its hook, through an entry point that pyproject.toml declares."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
