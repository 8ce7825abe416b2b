"""The programs of the corpus, all from sources that Debian ships."""
from dataclasses import replace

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


def with_driver(program: Program) -> Program:
    return replace(program, sources=(f"drivers/{program.name}.c", *program.sources), runs=True)


XZ_FOLDERS = "src/common " + " ".join(
    f"src/liblzma/{part}" for part in "api check common delta lz lzma rangecoder simple".split())
XZ_CONFIG = """
    HAVE_CHECK_CRC32 HAVE_CHECK_CRC64 HAVE_CHECK_SHA256 HAVE_DECODERS HAVE_DECODER_DELTA
    HAVE_DECODER_LZMA2 HAVE_DECODER_X86 HAVE_ENCODERS HAVE_ENCODER_DELTA HAVE_ENCODER_LZMA2
    HAVE_ENCODER_X86 HAVE_INTTYPES_H HAVE_MF_BT4 HAVE_MF_HC3 HAVE_MF_HC4 HAVE_STDBOOL_H
    HAVE_STDINT_H SIZEOF_SIZE_T=8 TUKLIB_FAST_UNALIGNED_ACCESS
"""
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
    packaged("eval", "sqlite.c", "sqlite3", "sqlite3.c",
             flags="-DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_TEMP_STORE=3",
             prepare="make -f Makefile.linux-gcc TOP=. OPTS= sqlite3.c"),
    packaged("eval", "jq.c", "jq", "src/*.c", but="inject_errors jq_test main", include=". src",
             flags="-D_GNU_SOURCE -DIEEE_8087 -DHAVE_MEMMEM -DHAVE_ALLOCA_H -DHAVE_FLOOR"
                   " -DHAVE_ARC4RANDOM -Darc4random=hashSeed",
             prepare=r"""sed 's/[\\"]/\\&/g; s/.*/"&\\n"/' src/builtin.jq > src/builtin.inc"""),
    packaged("eval", "leveldb.cpp", "leveldb",
             "db/*.cc table/*.cc util/*.cc helpers/memenv/memenv.cc", include=". include",
             but="*_test c dumpfile env_windows histogram leveldbutil repair testutil",
             flags="-DLEVELDB_PLATFORM_POSIX", as_one_unit=True),

    driven("validation", "stb_sprintf.c"),
    driven("validation", "fmt.cpp"),
    packaged("validation", "mujs.c", "mujs", "js*.c regexp.c utf.c"),
    packaged("validation", "cmark.c", "cmark", "src/*.c", but="main", include="src", headers={
        "config.h": "#include <stdbool.h>\n#define CMARK_INLINE inline\n",
        "cmark_export.h": defines("CMARK_EXPORT="),
        "cmark_version.h": defines('CMARK_VERSION CMARK_VERSION_STRING=""')}),
    packaged("validation", "libjpeg.c", "libjpeg-turbo", "j*.c",
             but="*-tj *565 *ext jcstest jpegtran jstdhuff", headers={
                 "jconfig.h": defines("JPEG_LIB_VERSION=62 BITS_IN_JSAMPLE=8 MEM_SRCDST_SUPPORTED"
                                      " C_ARITH_CODING_SUPPORTED D_ARITH_CODING_SUPPORTED"),
                 "jconfigint.h": defines("INLINE=inline THREAD_LOCAL= FALLTHROUGH= SIZEOF_SIZE_T=8"
                                         ' HAVE_BUILTIN_CTZL PACKAGE_NAME="" VERSION="" BUILD=""'),
                 "jversion.h": defines('JVERSION="" JCOPYRIGHT="" JCOPYRIGHT_SHORT=""')}),
    binutils("libctf", "validation", "libctf",
             "ctf-create ctf-dedup ctf-dump ctf-link ctf-lookup ctf-open"
             " ctf-string ctf-types", "-Ibinutils/libctf -Ibinutils/zlib"),

    driven("train", "stb_image_write.c"),
    driven("train", "stb_image_resize.c"),
    driven("train", "googletest.cpp", f"{GOOGLETEST}/src/gtest-all.cc", flags=f"-I{GOOGLETEST}"),
    packaged("train", "jimtcl.c", "jimtcl", ""),
    packaged("train", "tinyscheme.c", "tinyscheme", "scheme.c",
             flags="-DSTANDALONE=0 --embed-dir=tinyscheme"),
    packaged("train", "mawk.c", "mawk", "*.c", but="fpe_check makescan regexp_system rexp* trace",
             flags="-Dmain=runMawk",
             prepare="./configure && make scancode.c"),
    packaged("train", "tcc.c", "tcc", "libtcc.c", headers={"config.h": defines(
        'TCC_VERSION="0.9.27" TCC_TARGET_X86_64 CONFIG_TCC_STATIC CONFIG_TCCDIR="."')}),
    packaged("train", "muparser.cpp", "muparser", "src/*.cpp", include="include",
             but="muParserDLL muParserInt muParserTest", as_one_unit=True),
    packaged("train", "bzip2.c", "bzip2",
             "blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c"),
    packaged("train", "lz4.c", "lz4", "lib/lz4.c lib/lz4hc.c", include="lib"),
    packaged("train", "xz.c", "xz-utils", "src/liblzma/*/*.c", include=XZ_FOLDERS,
             but="*_mt *_small *_tablegen alone_* arm* auto_decoder easy_* file_info hardware_*"
                 " ia64 index_decoder lzip_decoder microlzma_* outqueue powerpc sparc"
                 " stream_encoder string_conversion",
             flags="-DHAVE_CONFIG_H", headers={"config.h": defines(XZ_CONFIG)}),
    packaged("train", "zopfli.c", "zopfli", "src/zopfli/*.c", but="zopfli_bin",
             include="src/zopfli"),
    packaged("train", "lmdb.c", "lmdb", "libraries/liblmdb/mdb.c libraries/liblmdb/midl.c",
             include="libraries/liblmdb"),
    packaged("train", "giflib.c", "giflib",
             "?gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c"),
    packaged("train", "gsm.c", "libgsm", "src/*.c", include="inc",
             but="debug gsm_explode gsm_implode gsm_print toast*",
             flags="-DSASR -DNeedFunctionPrototypes=1"),
    packaged("train", "lame.c", "lame", "libmp3lame/*.c", but="mpglib_interface",
             include="include libmp3lame",
             flags="-DSTDC_HEADERS -DHAVE_STDINT_H -Dieee754_float32_t=float"),
    packaged("train", "picosat.c", "picosat", "picosat.c", flags="-DNGETRUSAGE"),
    packaged("train", "minisat.cpp", "minisat2", "minisat/*/*.cc", but="Main",
             flags="-Wno-reserved-user-defined-literal"),
    packaged("train", "qhull.c", "qhull", "src/libqhull_r/*.c", but="*rbox*", include="src"),
    packaged("train", "pcre2.c", "pcre2", "src/pcre2_*.c", include="src",
             but="*_config *_convert *_dftables *_fuzzsupport *_jit_* *_printint *_serialize"
                 " *_ucptables",
             flags="-DHAVE_CONFIG_H -DHAVE_MEMMOVE -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE",
             prepare="cd src; cp config.h.generic config.h; cp pcre2.h.generic pcre2.h;"
                     " cp pcre2_chartables.c.dist pcre2_chartables.c"),
    packaged("train", "expat.c", "expat", "expat/lib/*.c", but="xmltok_*", include="expat/lib",
             headers={"expat_config.h": defines("BYTEORDER=1234 XML_CONTEXT_BYTES=1024 XML_DTD"
                                                " XML_GE XML_NS XML_POOR_ENTROPY")}),
    packaged("train", "pugixml.cpp", "pugixml", "src/pugixml.cpp", include="src"),
    packaged("train", "libyaml.c", "libyaml", "src/*.c", include="include",
             flags="-DHAVE_CONFIG_H", headers={"config.h": defines(
                 'YAML_VERSION_STRING="" YAML_VERSION_MAJOR YAML_VERSION_MINOR'
                 " YAML_VERSION_PATCH")}),
    packaged("train", "jansson.c", "jansson", "src/*.c", include="src", flags="-DHAVE_STDINT_H",
             headers={"jansson_private_config.h": "",
                      "jansson_config.h": defines("JSON_INLINE=inline JSON_INTEGER_IS_LONG_LONG"
                                                  " JSON_PARSER_MAX_DEPTH=2048")}),
    packaged("train", "box2d.cpp", "box2d", "src/*/*.cpp", but="b2_rope", include="include src",
             as_one_unit=True),
    packaged("train", "clipper.cpp", "libpolyclipping", "cpp/clipper.cpp", include="cpp"),
    packaged("train", "tommath.c", "libtommath", "pre_gen/mpi.c"),
    Program("stb_vorbis", "train", ("/usr/include/stb/stb_vorbis.h",), ("-xc",)),
    Program("stb_dxt", "train", ("/usr/include/stb/stb_dxt.h",),
            ("-xc", "-DSTB_DXT_IMPLEMENTATION", "-include", "string.h")),
    with_driver(binutils(
        "zlib", "train", "zlib",
        "adler32 compress crc32 deflate gzlib gzread gzwrite infback inffast inflate inftrees"
        " trees uncompr zutil", "-DHAVE_UNISTD_H -Ibinutils/zlib")),
    with_driver(binutils(
        "libiberty", "train", "libiberty",
        "argv cp-demangle cplus-dem d-demangle dyn-string fibheap floatformat hashtab md5 objalloc"
        " obstack partition regex rust-demangle safe-ctype sha1 simple-object simple-object-coff"
        " simple-object-elf simple-object-mach-o simple-object-xcoff sort splay-tree xexit xmalloc"
        " xstrdup xstrerror", "-DUNSIGNED_64BIT_TYPE=uint64_t")),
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
