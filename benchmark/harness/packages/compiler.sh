#!/bin/bash
# Stands in for a package's compiler, under the usual names. The tree's settings say what it does.
#
# The front end and the optimiser do not depend on the allocator. So unless the mode is "direct",
# ccache keeps each file's optimised bitcode, and only the code generator runs again.
set -euo pipefail
tree=${0%/bin/*}
llvm='' mode='' program='' flags=() plugin_flags=() link_flags=()
# shellcheck source=/dev/null
source "$tree/settings"

# Clang hands languages such as Ada to gcc, which must not be this script again.
PATH=${PATH//"$tree/bin:"/}
clang=/usr/bin/clang-$llvm
[[ $0 != *++ ]] || clang=/usr/bin/clang++-$llvm
# The packages are written for GCC 12, where these are warnings.
lenient=(-Wno-error={implicit-function-declaration,implicit-int,int-conversion}
  -Wno-error=incompatible-{,function-}pointer-types)
[[ $mode != configure ]] || exec "$clang" "${lenient[@]}" "$@"

action=link output='' lists_headers='' sources=() others=() previous=''
for argument; do
  case $previous:$argument in
  -o:*) output=$argument ;;
  -MT:* | -MQ:* | -include:*) others+=("$argument") ;;
  *:-o) ;;
  *:-o?*) output=${argument#-o} ;;
  *:-E | *:-S | *:-M | *:-MM | *:-fsyntax-only) exec "$clang" "${lenient[@]}" "$@" ;;
  *:-c) action=compile ;;
  *:-MD | *:-MMD | *:-Wp,-M*) lists_headers=yes others+=("$argument") ;;
  *.c | *.cc | *.cpp | *.cxx | *.C) sources+=("$argument") ;;
  *) others+=("$argument") ;;
  esac
  previous=$argument
done
flags+=("${lenient[@]}" -Wno-error -Qunused-arguments)

if [[ $action == link ]]; then
  command=("$clang" "$@" "${flags[@]}" "${plugin_flags[@]}" "${link_flags[@]}")
  if [[ $output && $(realpath -m -- "$output") == "$program" ]]; then
    echo "cd ${PWD@Q} && exec ${command[*]@Q} \"\$@\"" >"$tree/link"
  fi
  exec "${command[@]}"
fi
if [[ $mode == direct || ${#sources[@]} != 1 ]]; then
  exec "$clang" "$@" "${flags[@]}" "${plugin_flags[@]}"
fi

name=${sources[0]##*/}
output=${output:-${name%.*}.o}
scratch=$tree/compiling.$$
trap 'rm -f "$scratch".*' EXIT
# With a list of headers, ccache need not run the preprocessor first.
[[ $lists_headers ]] || flags+=(-MD -MF "$scratch.d")
front_end=(ccache "$clang" -c "${others[@]}" "${flags[@]}" "${sources[0]}")
if [[ $mode == lto ]]; then
  "${front_end[@]}" -o "$output"
  exit
fi

# The list of headers names the object. But make must never find bitcode there, if we are stopped.
if [[ $lists_headers ]]; then
  [[ " ${others[*]}" == *" -M"[TQ]* ]] || front_end+=(-MQ "$output")
  [[ " ${others[*]}" == *" -MF"* || " ${others[*]}" == *" -Wp,-M"* ]] ||
    front_end+=(-MF "${output%.*}.d")
fi
"${front_end[@]}" -emit-llvm -o "$scratch.bc"
if [[ $mode == counting ]]; then
  kept=$(realpath -m -- "$output")
  install -D -m644 "$scratch.bc" "$tree/bitcode/${kept#"$tree/source/"}.bc"
  "opt-$llvm" -passes=pgo-instr-gen,instrprof -disable-vp "$scratch.bc" -o "$scratch.bc"
  # The counters are in place, so the fastest code generator gives the same counts.
  flags+=(-O0)
fi
"$clang" -c "${others[@]}" "${flags[@]}" "${plugin_flags[@]}" -Xclang -disable-llvm-passes \
  -x ir "$scratch.bc" -o "$output"
