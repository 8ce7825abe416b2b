"""How a program of the corpus is described."""
from collections.abc import Mapping
from dataclasses import dataclass, field

SPLITS = ("eval", "validation", "train")


@dataclass(frozen=True)
class Package:
    """A Debian source package, unpacked in the work folder under its name.

    `prepare` is a shell command, run there once, that makes its generated sources."""
    name: str
    prepare: str = ""


@dataclass(frozen=True)
class Program:
    """Paths in `sources` and `flags` are absolute, or relative to the corpus's work folder.

    A source may be a glob, which skips the names in `left_out`. `headers` gives the text of the
    files that a configure script would write. Compiling a C++ library `as_one_unit` saves reading
    the standard headers for each file.
    """
    name: str
    split: str
    sources: tuple[str, ...]
    flags: tuple[str, ...] = ()
    archive: str | None = None
    runs: bool = False
    reads_images: bool = False
    package: Package | None = None
    left_out: tuple[str, ...] = ()
    headers: Mapping[str, str] = field(default_factory=dict, hash=False)
    as_one_unit: bool = False


def defines(settings: str) -> str:
    """The text of a header, from words such as HAVE_UNISTD_H and SIZEOF_LONG=8."""
    pairs = (setting.partition("=") for setting in settings.split())
    return "".join(f"#define {name} {value if equals else 1}\n" for name, equals, value in pairs)


def driven(split: str, driver: str, *library: str, flags: str = "",
           reads_images: bool = False) -> Program:
    """A driver in test/corpus, with library sources that a binary package installs."""
    return Program(driver.partition(".")[0], split, (f"drivers/{driver}", *library),
                   tuple(flags.split()), runs=True, reads_images=reads_images)


def packaged(split: str, driver: str, package: str, files: str, *, but: str = "",
             include: str = ".", flags: str = "", prepare: str = "",
             headers: Mapping[str, str] | None = None, as_one_unit: bool = False) -> Program:
    """A driver in test/corpus, with the `files` of a source package, `but` for those named."""
    return Program(
        driver.partition(".")[0], split,
        (f"drivers/{driver}", *(f"{package}/{pattern}" for pattern in files.split())),
        (*(f"-I{package}/{folder}" for folder in include.split()), *flags.split()),
        runs=True, package=Package(package, prepare), left_out=tuple(but.split()),
        headers=headers or {}, as_one_unit=as_one_unit)
