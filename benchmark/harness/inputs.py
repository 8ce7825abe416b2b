"""Gathers what the corpus is built from: drivers, source archives and images to decode."""
import filecmp
import re
import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .toolchain import ROOT, Failure, run

# Stands in for binutils' configure scripts, which take longer than the compilation.
BINUTILS_CONFIG = """
    PACKAGE="binutils" STDC_HEADERS DEBUGDIR="/usr/lib/debug" _GNU_SOURCE HAVE_ALLOCA_H
    HAVE_BYTESWAP_H HAVE_DECL_ASPRINTF HAVE_DECL_BASENAME HAVE_DECL_BSWAP_16 HAVE_DECL_BSWAP_32
    HAVE_DECL_BSWAP_64 HAVE_DECL_FFS HAVE_DECL_STPCPY HAVE_DECL_STRNLEN HAVE_DECL_VASPRINTF
    HAVE_ENDIAN_H HAVE_FCNTL_H HAVE_FLOAT_H HAVE_INTTYPES_H HAVE_LIMITS_H HAVE_PREAD
    HAVE_QSORT_R_ARG_LAST HAVE_SIGSETJMP HAVE_STDINT_H HAVE_STDLIB_H HAVE_STRING_H
    HAVE_SYS_STAT_H HAVE_SYS_TYPES_H HAVE_UNISTD_H
"""
BFD_SETTINGS = {"supports_plugins": "0", "wordsize": "64", "bfd_default_target_size": "64",
                "bfd_file_ptr": "int64_t", "bfd_ufile_ptr": "uint64_t"}

# Each image is a netpbm pipeline, fed with the picture.
IMAGES = {
    "baseline.jpg": ["pnmtojpeg -quality=90"],
    "progressive.jpg": ["pnmtojpeg -progressive -sample=1x1,1x1,1x1"],
    "plain.png": ["pnmtopng -force"],
    "interlaced.png": ["pnmtopng -force -interlace"],
    "palette.gif": ["pamdepth 5", "pamtogif"],
    "plain.bmp": ["ppmtobmp -bpp=24"],
    "packed.tga": ["pamtotga -rgb"],
}
PICTURE = "ppmforge -seed 1 -width 512 -height 512 -hour 12"


def make_once(folder: Path, fill: Callable[[Path], None]) -> None:
    """Makes a folder whole or not at all."""
    if folder.exists():
        return
    unfinished = folder.with_suffix(".partial")
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir(parents=True)
    fill(unfinished)
    unfinished.rename(folder)


def copy_drivers(work: Path) -> None:
    """Copies only what differs, so that any checkout can use a corpus without rebuilding it."""
    (work / "drivers").mkdir(parents=True, exist_ok=True)
    for driver in (ROOT / "test" / "corpus").iterdir():
        copy = work / "drivers" / driver.name
        if not (copy.exists() and filecmp.cmp(driver, copy)):
            shutil.copyfile(driver, copy)


def configure_binutils(folder: Path) -> None:
    generated = folder / "generated"
    generated.mkdir()
    settings = (setting.partition("=") for setting in BINUTILS_CONFIG.split())
    (generated / "config.h").write_text(
        "".join(f"#define {name} {value or 1}\n" for name, _, value in settings))
    (generated / "bfdver.h").write_text('#define BFD_VERSION_STRING ""\n')
    template = (folder / "bfd" / "bfd-in2.h").read_text()
    (generated / "bfd.h").write_text(
        re.sub(r"@(\w+)@", lambda found: BFD_SETTINGS.get(found[1], found[0]), template))


def extract(archive: str, folder: Path) -> None:
    tarballs = sorted(Path("/usr/src", archive).glob("*.tar.xz"))
    if not tarballs:
        raise Failure(f"/usr/src/{archive} has no archive: install {archive}-source")
    run("tar", "-xf", tarballs[-1], "-C", folder, "--strip-components=1",
        "--exclude=testsuite", "--exclude=po")
    if archive == "binutils":
        configure_binutils(folder)


def unpack_archive(archive: str, work: Path) -> None:
    make_once(work / archive, partial(extract, archive))


def pipe(commands: list[str], data: bytes) -> bytes:
    for command in commands:
        done = subprocess.run(command.split(), input=data, capture_output=True)
        if done.returncode:
            raise Failure(f"{command}: {done.stderr.decode(errors='replace')}")
        data = done.stdout
    return data


def encode_images(folder: Path) -> None:
    if not shutil.which("ppmforge"):
        raise Failure("the image decoder's inputs need netpbm: install it")
    picture = pipe([PICTURE], b"")
    for name, commands in IMAGES.items():
        (folder / name).write_bytes(pipe(commands, picture))


def make_images(folder: Path) -> None:
    make_once(folder, encode_images)
