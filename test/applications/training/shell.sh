#!/usr/bin/env bash
# Counts and rewrites the lines of its arguments, with the shell's own means.
# shellcheck disable=SC2086,SC2116
comments=0 directives=0 blanks=0 longest='' names=''

note_call() {
  name=${1%%\(*}
  name=${name##*[!a-z_]}
  case " $names " in
  *" $name "*) ;;
  *) [ ${#names} -gt 400 ] && names=$name || names="$names $name" ;;
  esac
}

read_file() {
  number=0
  while IFS= read -r line && [ $((number += 1)) -le 200 ]; do
    case $line in
    '') blanks=$((blanks + 1)) ;;
    '#'*) directives=$((directives + 1)) ;;
    *'/*'* | *//*) comments=$((comments + 1)) ;;
    *[a-z]'('* | *[a-z]' ('*) note_call "${line/ \(/(}" ;;
    *) set -f && set -- $line && eval "words_$#=\$((words_$# + 1))" ;;
    esac
    if [ ${#line} -gt ${#longest} ]; then longest=$line; fi
  done
}

for file; do
  read_file <"$file"
  base=${file##*/}
  echo "$(echo "${base%.*}") $comments $directives $blanks ${longest:0:20}"
done
echo "$names"
