# Reads a server's log, routes over a graph, runs objects and coroutines, and does long arithmetic.
expr {srand([string length [lindex $argv 0]])}
proc below {bound} { expr {int(rand() * $bound)} }
proc choose {items} { lindex $items [below [llength $items]] }

proc readLog {} {
  for {set i 0} {$i < 25000} {incr i} {
    append log [format "10.0.%d.%d %s /%s/%d.html %d %.3f\n" [below 4] [below 200] \
      [choose {GET GET POST}] [choose {news shop help}] [below 300] [choose {200 200 404}] [expr {rand()}]]
  }
  foreach line [split [string trim $log] \n] {
    regexp {^(\S+) (\w+) /(\w+)/\d+} $line -> host verb part
    scan [lrange $line end-1 end] "%d %f" status seconds
    dict incr hits "$host [string tolower $verb]"
    lappend times($part,$status) $seconds
  }
  list [lrange [lsort -stride 2 -index 1 -integer -decreasing $hits] 0 9] \
    [lmap key [lsort [array names times]] {lindex [lsort -real $times($key)] 100}] \
    [zlib crc32 [binary encode base64 [encoding convertto utf-8 [string map {html é} $log]]]]
}

proc route {size} {
  for {set i 0} {$i < $size} {incr i} {
    lappend far [lmap j [lrepeat $size 0] {expr {1 + [below 999]}}]
  }
  for {set k 0} {$k < $size} {incr k} {
    for {set i 0} {$i < $size} {incr i} {
      set j 0
      foreach onward [lindex $far $k] {
        set through [expr {[lindex $far $i $k] + $onward}]
        if {$through < [lindex $far $i $j]} { lset far $i $j $through }
        incr j
      }
    }
  }
  tcl::mathop::+ {*}[concat {*}$far]
}

oo::class create Account {
  variable balance
  constructor {} { set balance 100 }
  method move {amount} {
    if {$balance + $amount < 0} { throw {BANK EMPTY} "only $balance left" }
    incr balance $amount
  }
}

proc amounts {} {
  yield
  while 1 { yield [expr {[below 100] - 55}] }
}

proc trade {} {
  coroutine nextAmount amounts
  set accounts [lmap i [lrepeat 200 0] {Account new}]
  for {set i 0} {$i < 120000} {incr i} {
    try { [choose $accounts] move [nextAmount] } trap BANK {} { incr refused }
  }
  return $refused
}

proc calculate {} {
  set product 1
  for {set i 1} {$i < 2500} {incr i} { eval "set product \[expr {\$product * ($i + [below 9])}\]" }
  string range [expr {isqrt($product)}] 0 40
}

puts [join [list [readLog] [route 130] [trade] [calculate]] \n]
