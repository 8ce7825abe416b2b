"""The programs of the corpus, all from sources that Debian ships."""
from .recipe import Program, defines, driven, packaged


def archived(name: str, split: str, archive: str, files: dict[str, str], flags: str) -> Program:
    """Part of a source archive, compiled but never run. `files` maps folders to C files."""
    sources = tuple(f"{archive}/{folder}/{stem}.c"
                    for folder, stems in files.items() for stem in stems.split())
    return Program(name, split, sources, ("-std=gnu11", *flags.split()), archive)


BINUTILS_FLAGS = "-DHAVE_CONFIG_H -Ibinutils/generated -Ibinutils/include -Ibinutils/bfd"
NEWLIB_FLAGS = ("-nostdlibinc -fno-builtin -Inewlib/newlib/libc/include"
                " -Inewlib/newlib/libm/common -D_COMPILING_NEWLIB -D_MB_CAPABLE -D_MB_LEN_MAX=8"
                " -D_WANT_IO_LONG_LONG -D_WANT_IO_C99_FORMATS")


def binutils(name: str, split: str, folder: str, stems: str, flags: str = "") -> Program:
    return archived(name, split, "binutils", {folder: stems}, f"{BINUTILS_FLAGS} {flags}")


def newlib(name: str, split: str, files: dict[str, str]) -> Program:
    folders = {f"newlib/{folder}": stems for folder, stems in files.items()}
    return archived(name, split, "newlib", folders, NEWLIB_FLAGS)


GOOGLETEST = "/usr/src/googletest/googletest"

PROGRAMS = {program.name: program for program in (
    driven("eval", "duktape.c", "/usr/share/duktape/duktape.c", flags="-I/usr/share/duktape"),
    driven("eval", "stb_image.c", reads_images=True),
    driven("eval", "stb_truetype.c"),
    driven("eval", "xxhash.c"),
    driven("eval", "json.cpp"),
    driven("eval", "eigen.cpp", flags="-I/usr/include/eigen3"),
    packaged("eval", "lua.c", "lua5.4", "src/*.c", but="lua luac", include="src",
             flags="-DLUA_USE_POSIX -Dluai_makeseed(L)=1 -Dl_randomizePivot()=1",
             headers={"lua5.4-deb-multiarch.h": defines('DEB_HOST_MULTIARCH=""')}),

    driven("validation", "stb_sprintf.c"),
    driven("validation", "fmt.cpp"),
    packaged("validation", "mujs.c", "mujs", "js*.c regexp.c utf.c"),
    packaged("validation", "cmark.c", "cmark", "src/*.c", but="main", include="src", headers={
        "config.h": "#include <stdbool.h>\n#define CMARK_INLINE inline\n",
        "cmark_export.h": defines("CMARK_EXPORT="),
        "cmark_version.h": defines('CMARK_VERSION CMARK_VERSION_STRING=""')}),
    binutils("libctf", "validation", "libctf",
             "ctf-create ctf-dedup ctf-dump ctf-link ctf-lookup ctf-open"
             " ctf-string ctf-types", "-Ibinutils/libctf -Ibinutils/zlib"),

    driven("train", "stb_image_write.c"),
    driven("train", "stb_image_resize.c"),
    driven("train", "googletest.cpp", f"{GOOGLETEST}/src/gtest-all.cc", flags=f"-I{GOOGLETEST}"),
    packaged("train", "bzip2.c", "bzip2",
             "blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c"),
    Program("stb_vorbis", "train", ("/usr/include/stb/stb_vorbis.h",), ("-xc",)),
    Program("stb_dxt", "train", ("/usr/include/stb/stb_dxt.h",),
            ("-xc", "-DSTB_DXT_IMPLEMENTATION", "-include", "string.h")),
    binutils("zlib", "train", "zlib",
             "adler32 compress crc32 deflate gzlib gzread gzwrite infback inffast inflate"
             " inftrees trees uncompr", "-DHAVE_UNISTD_H"),
    binutils("libiberty", "train", "libiberty",
             "argv cp-demangle cplus-dem d-demangle dyn-string fibheap floatformat hashtab md5"
             " objalloc obstack partition regex rust-demangle sha1 simple-object"
             " simple-object-coff simple-object-elf simple-object-mach-o sort splay-tree"),
    binutils("bfd", "train", "bfd",
             "archive coffgen dwarf2 elf elf-attrs elf-eh-frame elf-strtab elflink hash ihex"
             " linker merge reloc section srec stabs syms tekhex"),
    binutils("opcodes", "train", "opcodes",
             "aarch64-asm aarch64-dis aarch64-opc arm-dis i386-dis m68k-dis mips-dis ppc-dis"
             " s390-dis sparc-dis"),
    binutils("binutils", "train", "binutils",
             "debug dwarf elfcomm rdcoff stabs wrstabs", "-DDEFAULT_FOR_FOLLOW_LINKS=1"),
    newlib("newlib_math", "train", {
        "libm/math": "e_acos e_asin e_atan2 e_atanh e_cosh e_exp e_fmod e_hypot e_j0 e_j1 e_jn"
                     " e_log e_pow e_rem_pio2 e_remainder e_sinh e_sqrt ef_j0 ef_j1 ef_jn ef_pow"
                     " ef_rem_pio2 er_lgamma erf_lgamma k_cos k_rem_pio2 k_sin k_tan kf_rem_pio2"
                     " s_atan s_erf s_tanh sf_erf",
        "libm/common": "s_cbrt s_expm1 s_log1p s_remquo",
        "libm/complex": "casin catan cpow csqrt ctan"}),
    newlib("newlib_libc", "train", {
        "libc/stdlib": "dtoa ecvtbuf gdtoa-gethex ldtoa mbtowc_r mprec rand48 strtod strtol"
                       " strtoull wcstol wctomb_r",
        "libc/stdio": "fread fseeko fvwrite getdelim vfprintf vfscanf vfwprintf vfwscanf",
        "libc/search": "bsearch hash hash_bigkey hash_buf hash_page qsort tdelete",
        "libc/string": "memmem strcasestr strstr strverscmp",
        "libc/time": "gmtime_r mktime strftime strptime tzcalc_limits tzset_r"}),
)}
