# Indexes the words of its input, and reports on the commonest.
FNR == 1 { files++ }
/^[ \t]*#[ \t]*(if|define|include)/ { directives[$1]++; next }
NF > 2 {
  line = tolower($0)
  gsub(/[^a-z_]+/, " ", line)
  for (i = split(line, words, " "); i > 0; i--)
    if (count[words[i]]++ < 3)
      places[words[i]] = places[words[i]] sprintf(" %s:%d", FILENAME, FNR)
  if (match($0, /[0-9]+/))
    sum += sqrt(substr($0, RSTART, RLENGTH) % 1000)
  widths[int(length($0) / 8), index($0, "=") != 0]++
}
END {
  for (word in count)
    if (count[word] > 20)
      printf "%-20s %6d %5.2f%%%s\n", toupper(word), count[word], 100 * count[word] / NR, places[word]
  print files, NR, sum
}
