/* Parses, reshapes, copies and prints JSON with Jansson. */
#include "documents.h"
#include <jansson.h>

static json_t *groupByCustomer(json_t *Orders) {
  json_t *Groups = json_object(), *Order;
  size_t At;
  json_array_foreach(Orders, At, Order) {
    const char *Name;
    int Id, Paid;
    json_t *Lines;
    require(!json_unpack(Order, "{s:i, s:b, s:{s:s}, s:o}", "id", &Id, "paid", &Paid,
                         "customer", "name", &Name, "lines", &Lines), "unpack");
    if (!json_object_get(Groups, Name))
      json_object_set_new(Groups, Name, json_array());
    json_array_append_new(json_object_get(Groups, Name),
                          json_pack("{s:i, s:[b, s], s:O}", "order", Id, "state", Paid,
                                    randomWord(), "first", json_array_get(Lines, 0)));
    json_object_del(Order, "coupon");
  }
  return Groups;
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  json_object_seed(1);
  Text Source = jsonOrders(pick(800, 500));
  for (int Round = 0; Round < 20; ++Round) {
    json_t *Orders = json_loadb(Source.Data, Source.Size, 0, NULL);
    require(Orders != NULL, "parse");
    json_t *Copy = json_deep_copy(Orders);
    require(json_equal(Orders, Copy), "copy");
    json_t *Groups = groupByCustomer(Copy);
    char *Printed = json_dumps(Groups, Round % 2 ? JSON_INDENT(2) | JSON_SORT_KEYS
                                                 : JSON_COMPACT | JSON_ENSURE_ASCII);
    addBytes(Printed, strlen(Printed));
    free(Printed);
    json_decref(Groups);
    json_decref(Copy);
    json_decref(Orders);
  }
  return printChecksum();
}
