# shellcheck shell=bash
# What the shell scripts share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc)
# The default release of LLVM.
llvm=$(grep -m1 '^[0-9]' "$root/cmake/llvm-releases.txt")

say() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf '%s: error: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

# A script's help is the comment at its top.
show_help_if_asked() {
  if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    sed -n '1d; /^#/!q; s/^# \?//p' "$0"
    exit
  fi
}

# configure FOLDER [CMAKE_OPTION...]
# A folder that is already configured keeps its compiler and its flags.
configure() {
  local folder=$1 defaults=()
  shift
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    defaults=(-G Ninja -DCMAKE_C_COMPILER="clang-$llvm" -DCMAKE_CXX_COMPILER="clang++-$llvm"
      "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG"
      -DCMAKE_{EXE,MODULE,SHARED}_LINKER_FLAGS=-fuse-ld=lld)
  fi
  say "Configuring ${folder#"$root"/}"
  cmake -S "$root" -B "$folder" --log-level=WARNING "${defaults[@]}" "$@"
}

# configure_everything FOLDER [CMAKE_OPTION...]
configure_everything() {
  "$root/scripts/setup" plugin tools cross test
  configure "$1" -DDLHYBRID_WITH_TORCH=ON -DDLHYBRID_BUILD_TESTS=ON "${@:2}"
}

# build FOLDER [TARGET...]
build() {
  local folder=$1
  shift
  say "Building ${folder#"$root"/}"
  cmake --build "$folder" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "${@:-all}"
}

# build_trainer TARGET [PACKAGE_GROUP...]
# Builds dlhybrid-train and TARGET, and makes training repeat.
build_trainer() {
  local options=(-DDLHYBRID_WITH_TORCH=ON)
  "$root/scripts/setup" plugin tools "${@:2}"
  [[ -f $root/build/CMakeCache.txt ]] || options+=(-DDLHYBRID_BUILD_TESTS=OFF)
  configure "$root/build" "${options[@]}"
  build "$root/build" "$1" dlhybrid-train
  # Rounding depends on OpenBLAS's threads and kernels.
  export OPENBLAS_NUM_THREADS=1
  if grep -qw avx512vl /proc/cpuinfo; then
    export OPENBLAS_CORETYPE=SkylakeX
  fi
}
