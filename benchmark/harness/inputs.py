"""Gathers what the corpus is built from: drivers, sources and images to decode."""
import re
import shutil
import subprocess
from fnmatch import fnmatch
from functools import partial
from glob import glob
from pathlib import Path

from .debian import fetch_source
from .files import make_once, update_file
from .recipe import Package, Program, defines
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
# A picture for each workload, by the ending of its folder's name.
PICTURES = {"": "ppmforge -seed 1 -width 512 -height 512 -hour 12",
            "-train": "ppmforge -seed 2 -width 600 -height 360 -clouds"}


def copy_drivers(work: Path) -> None:
    """Copies only what differs, so that any checkout can use a corpus without rebuilding it."""
    for driver in (ROOT / "test" / "corpus").iterdir():
        update_file(work / "drivers" / driver.name, driver.read_bytes())


def configure_binutils(folder: Path) -> None:
    generated = folder / "generated"
    generated.mkdir()
    (generated / "config.h").write_text(defines(BINUTILS_CONFIG))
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


def unpack(package: Package, work: Path, folder: Path) -> None:
    fetch_source(package.name, work / "apt", folder)
    if package.prepare:
        run("sh", "-ec", package.prepare, cwd=folder)


def headers_folder(program: Program) -> str:
    return f"generated/{program.name}"


def find_sources(program: Program, work: Path) -> list[str]:
    sources = []
    for pattern in program.sources:
        found = sorted(glob(pattern, root_dir=work))
        if not found:
            raise Failure(f"{work / pattern}: no such file; "
                          "`scripts/setup corpus` installs the corpus's packages")
        sources += [path for path in found if path == pattern
                    or not any(fnmatch(Path(path).stem, name) for name in program.left_out)]
    return sources


def gather_sources(program: Program, work: Path) -> list[str]:
    """Puts in place all that the program is compiled from, and names the files to compile."""
    if program.archive:
        make_once(work / program.archive, partial(extract, program.archive))
    if program.package:
        make_once(work / program.package.name, partial(unpack, program.package, work))
    for name, text in program.headers.items():
        update_file(work / headers_folder(program) / name, text.encode())
    driver, *library = find_sources(program, work)
    if program.as_one_unit and len(library) > 1:
        unit = f"{headers_folder(program)}/library.cpp"
        update_file(work / unit, "".join(f'#include "../../{path}"\n' for path in library).encode())
        library = [unit]
    return [driver, *library]


def pipe(commands: list[str], data: bytes) -> bytes:
    for command in commands:
        done = subprocess.run(command.split(), input=data, capture_output=True)
        if done.returncode:
            raise Failure(f"{command}: {done.stderr.decode(errors='replace')}")
        data = done.stdout
    return data


def encode_images(painter: str, folder: Path) -> None:
    if not shutil.which("ppmforge"):
        raise Failure("the image decoder's inputs need netpbm: install it")
    picture = pipe([painter], b"")
    for name, commands in IMAGES.items():
        (folder / name).write_bytes(pipe(commands, picture))


def make_images(folder: Path) -> None:
    for ending, painter in PICTURES.items():
        make_once(folder.with_name(folder.name + ending), partial(encode_images, painter))
