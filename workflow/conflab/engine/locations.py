"""Where the workflow's own files are, and how other files are named."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the rest of the checkout inside the package.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]
CONFIG = PROJECT / "config"
RESOURCES = PROJECT / "resources"
SCHEMAS = PROJECT / "workflow" / "schemas"
STUDIES = PACKAGE / "studies"
TEMPLATES = PACKAGE / "review" / "report" / "templates"
GLOSSARY = PACKAGE / "review" / "report" / "glossary.yaml"
LOCK = PROJECT / "envs" / "requirements.lock"
# For `--sdm conda`. A wheel has none, since installing it brought the libraries.
CONDA = None if PROJECT.parent == PACKAGE else PROJECT / "envs" / "conda.yaml"


def portable(path: Path) -> str:
    """`path` relative to the working folder if inside it, so that moving both reruns nothing."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def placeholders(count: int) -> list[str]:
    """What a user's own files are called in records and reports."""
    return [f"(raw file {number:0{len(str(count))}})" for number in range(1, count + 1)]


def is_placeholder(path: str) -> bool:
    return path.startswith("(raw file ")
