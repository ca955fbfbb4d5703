"""Prints each crate and npm package that is built into the program, and then each of their licence texts once."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
NOT_BUILT_IN = {"tests", "test", "examples", "benches", "node_modules"}
# What a crate builds in from another project, whose notice stands only at the end of a source file.
NOTICES_IN_SOURCE = {"meshopt": "vendor/src/meshoptimizer.h"}
PREFACE = """\
Third-party notices for Cyclorama

The packages below are built into the program, with Rust's standard library (MIT OR Apache-2.0). None is modified, and
the source of each is in its registry under the name and version given. The numbers in brackets are those of the texts
that follow the list. docs/credits.md covers the models and art, which are fetched apart from the program.

This software is based in part on the work of the Independent JPEG Group.
"""


@dataclass
class Package:
    name: str
    version: str
    licence: str
    authors: list[str]
    home: str
    texts: list[str]


def run(*command: str, folder: Path = REPOSITORY) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()


def texts_in(folder: Path) -> list[str]:
    """At any depth, since a crate may carry another project's code."""

    def is_licence(path: Path) -> bool:
        parts = path.relative_to(folder).parts
        is_named_so = any(LICENCE_FILE.match(part) for part in parts)
        return is_named_so and NOT_BUILT_IN.isdisjoint(parts) and path.suffix not in (".rs", ".c", ".h", ".py")

    return [read(path) for path in sorted(folder.rglob("*")) if is_licence(path) and path.is_file()]


def crates() -> list[Package]:
    # The metadata also holds what only tests and build scripts use, and the tree says what is linked.
    tree = run("cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    host = re.findall(r"host: (\S+)", run("rustc", "-vV"))[0]
    metadata = json.loads(run("cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={host}"))
    found = []
    for crate in metadata["packages"]:
        name, version, folder = crate["name"], crate["version"], Path(crate["manifest_path"]).parent
        if crate["source"] and (name, f"v{version}") in linked:
            texts = texts_in(folder)
            if name in NOTICES_IN_SOURCE:
                source = read(folder / NOTICES_IN_SOURCE[name])
                texts.append(source[source.rindex("/**") :])
            found.append(Package(name, version, crate["license"], crate["authors"], crate["repository"] or "", texts))
    return found


def npm_packages() -> list[Package]:
    """What the console's build installs, but for the bundler itself."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for manifest in ("package.json", "package-lock.json"):
            shutil.copy(REPOSITORY / "operator-ui" / manifest, folder)
        run("npm", "ci", "--omit=dev", "--omit=optional", "--ignore-scripts", "--no-audit", folder=folder)
        found = []
        for path, entry in json.loads(read(folder / "package-lock.json"))["packages"].items():
            name = path.rpartition("node_modules/")[2]
            if name not in ("", "esbuild") and not entry.get("dev") and not entry.get("optional"):
                found.append(Package(f"{name} (npm)", entry["version"], entry["license"], [], "", texts_in(folder / path)))
        return found


def stand_ins(package: Package, packages: list[Package]) -> list[str]:
    """For one that was published with no licence file: the standard text, or that of a crate from the same home."""
    if "Apache-2.0" in package.licence:
        return [read(REPOSITORY / "LICENSE-APACHE")]
    if package.licence == "MIT":
        mit = read(REPOSITORY / "LICENSE-MIT")
        return [mit[mit.index("Permission is hereby") :]]
    alike = [other for other in packages if other.texts and other.licence == package.licence]
    # The MPL names no owner, so any copy of it will do.
    usable = [other for other in alike if other.home == package.home or package.licence == "MPL-2.0"]
    if not usable:
        sys.exit(f"error: there is no text of {package.licence} for {package.name}")
    return usable[0].texts


def main() -> None:
    packages = sorted(crates(), key=lambda package: package.name) + npm_packages()
    # By their words, so that copies which differ only in layout are printed once.
    numbered: dict[str, tuple[int, str]] = {}
    lines = [PREFACE]
    for package in packages:
        texts = package.texts or stand_ins(package, packages)
        numbers = {numbered.setdefault(" ".join(text.split()), (len(numbered) + 1, text))[0] for text in texts}
        lines.append(f"{package.name} {package.version}: {package.licence} {sorted(numbers)}")
        lines += [f"    {detail}" for detail in (", ".join(package.authors), package.home) if detail]
    lines += [f"\n{f' [{number}] ':=^100}\n\n{text}" for number, text in numbered.values()]
    sys.stdout.buffer.write(("\n".join(lines) + "\n").encode())


if __name__ == "__main__":
    main()
