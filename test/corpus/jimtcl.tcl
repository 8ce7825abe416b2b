# Procedures, expressions, lists, dictionaries, strings, regular expressions and errors.
proc roll {sides} {
    global seed
    set seed [expr {$seed * 48271 % 2147483647}]
    expr {$seed % $sides}
}

proc hanoi {disks from to spare} {
    if {$disks == 0} { return 0 }
    incr disks -1
    expr {[hanoi $disks $from $spare $to] + 1 + [hanoi $disks $spare $to $from]}
}

proc repeat {name count body} {
    upvar 1 $name index
    for {set index 0} {$index < $count} {incr index} { uplevel 1 $body }
}

proc words {count} {
    set sounds {ka lo mi ne su tra vo}
    repeat i $count { lappend words [lindex $sounds [roll 7]][lindex $sounds [roll 7]][roll 9] }
    return $words
}

proc tally {words} {
    set counts {}
    foreach word $words {
        if {![dict exists $counts $word]} { dict set counts $word 0 }
        dict set counts $word [expr {[dict get $counts $word] + 1}]
    }
    lmap word [lsort [dict keys $counts]] { format "%-8s%3d" $word [dict get $counts $word] }
}

proc classify {words} {
    foreach word $words {
        switch -glob -- $word {
            ka* { append groups(k) [string toupper [string range $word 2 end]] }
            *[0-3] { regexp {^([a-z]+)(\d)$} $word -> stem digit; lappend groups($digit) $stem }
            default { incr groups([string length $word]) }
        }
    }
    lsort [array get groups]
}

proc sieve {limit} {
    set flags [lrepeat $limit 1]
    for {set i 2} {$i * $i < $limit} {incr i} {
        set j [expr {$i * $i}]
        while {$j < $limit && [lindex $flags $i]} { lset flags $j 0; incr j $i }
    }
    llength [lsearch -all $flags 1]
}

proc descending {a b} { string compare $b $a }

report [hanoi [expr {$training ? 11 : 13}] a b c]
set words [words [expr {$training ? 6000 : 3500}]]
report [join [tally $words] \n]
report [classify $words]
report [sieve [expr {$training ? 5000 : 25000}]]
report [lsort -command descending [lrange $words 0 700]]
report [regsub -all {(lo|mi)([a-z]*)} [string map {ka KA 7 seven} $words] {\2\1}]
repeat i [expr {$training ? 2500 : 1200}] {
    catch { eval "set x \[expr {sqrt($i) + 100 / ($i % 5)}\]; subst {\$x-$i}" } result
    report [split [string trim $result 0] .]
    report [scan "$i:[lindex $words $i]" "%d:%s"]
}
