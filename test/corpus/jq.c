/* Compiles jq filters, and runs them on a JSON document. */
#include "documents.h"
#include <jq.h>

enum { FilterCount = 4 };
static const char *const Filters[2][FilterCount] = {
    {"group_by(.customer.zone) | map({zone: .[0].customer.zone, orders: length,"
     " total: (map(.lines[] | .count * .price) | add | floor)}) | sort_by(-.total)",
     "reduce (.[].note | split(\" \")[]) as $word ({}; .[$word] += 1) | to_entries"
     " | map(select(.value > 2) | \"\\(.key | ascii_upcase)=\\(.value)\") | join(\",\")",
     ".[:500] | map(del(.coupon) | .lines[].count |= . + 1) | [paths(type == \"number\")]"
     " | unique_by(.[1:])",
     "def steps: if . == 1 then 0 elif . % 2 == 0 then 1 + (. / 2 | steps)"
     " else 1 + (3 * . + 1 | steps) end; .[:500][] | [(.id + 1 | steps), .customer.name,"
     " (try (.note | tonumber) catch length), (tojson | fromjson | .paid)] | @csv, @base64"},
    {"[.[] | select(.paid and .customer.zone < 9) | .lines[]] | sort_by(.price, .item)"
     " | map(.item + \":\" + (.price | tostring))",
     ".[:200] | walk(if type == \"string\" then explode | reverse | implode else . end)",
     "[foreach .[] as {id: $id, lines: [$first]} (0; . + $first.count; {$id, sum: .})]"
     " | map(with_entries(.value *= 2)) | max_by(.sum), (.[] | @json)",
     "[.[:150] | tostream | select(length == 2) | .[1] // \"none\"] | flatten | unique"
     " | map(tostring | ltrimstr(\"a\") | contains(\"re\"))"}};

/* Takes the place of a random seed, so that each run does the same work. */
uint32_t hashSeed(void) { return 1; }

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  Text Orders = jsonOrders(pick(2500, 2000));
  for (int I = 0; I < FilterCount; ++I) {
    jq_state *State = jq_init();
    require(jq_compile(State, Filters[Training][I]), "compile");
    jq_start(State, jv_parse(Orders.Data), 0);
    jv Result;
    while (jv_is_valid(Result = jq_next(State))) {
      jv Printed = jv_dump_string(Result, I % 2 ? JV_PRINT_SORTED : JV_PRINT_INDENT_FLAGS(2));
      addBytes(jv_string_value(Printed), strlen(jv_string_value(Printed)));
      jv_free(Printed);
    }
    require(!jv_invalid_has_msg(Result), Filters[Training][I]);
    jq_teardown(&State);
  }
  return printChecksum();
}
