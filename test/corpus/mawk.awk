# Summarises a web server's log: fields, patterns, arrays, functions and formatting.
function seconds(stamp,    parts) {
    split(substr(stamp, 2, 8), parts, ":")
    return (parts[1] * 60 + parts[2]) * 60 + parts[3]
}

function sort(keys, low, high,    i, last, kept) {
    if (low >= high) return
    last = low
    for (i = low + 1; i <= high; i++)
        if (keys[i] < keys[low]) { kept = keys[++last]; keys[last] = keys[i]; keys[i] = kept }
    kept = keys[low]; keys[low] = keys[last]; keys[last] = kept
    sort(keys, low, last - 1)
    sort(keys, last + 1, high)
}

$5 != 200 { failures[$1]++; next }
$3 ~ /P(OST|UT)/ { writes++ }
match($4, /id=[0-9]+/) { total += sqrt(substr($4, RSTART + 3, RLENGTH - 3)) }
{
    split($4, path, "/")
    hits[path[2]]++
    minutes[int(seconds($2) / 60), $3] += length($0)
}
NR % every == 0 {
    gsub(/[aeiou]+/, "<&>", $6)
    sub(/\.html.*/, "", $4)
    $1 = toupper(path[2]) index($0, "@")
    print
}
END {
    for (name in hits) names[++count] = name
    sort(names, 1, count)
    for (i = 1; i <= count; i++) printf "%-14s %6d %5.2f%%\n", names[i], hits[names[i]], 100 * hits[names[i]] / NR
    for (key in minutes) { bytes += minutes[key]; delete minutes[key] }
    for (host in failures) if (failures[host] > worst) worst = failures[host]
    print writes, int(total), bytes, worst
}
