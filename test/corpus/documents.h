/* Generated input for the XML and JSON parsers. */
#ifndef CORPUS_DOCUMENTS_H
#define CORPUS_DOCUMENTS_H

#include "samples.h"

static inline void appendElement(Text *To, int Depth) {
  static const char *const Tags[] = {"section", "item", "item", "note", "x:link"};
  static const char *const Extras[] = {" &amp; ", "<!-- note -->", "&#233;",
                                       "<![CDATA[a<b]]>", "<?page 3?>", "\u00fc",
                                       "<break/>", "\n  "};
  const char *Tag = ONE_OF(Tags);
  append(To, "<%s id=\"%d\"", Tag, randomBelow(1000));
  if (randomBelow(pick(2, 4)))
    append(To, " kind='%s' x:weight=\"%d.5\"", randomWord(), randomBelow(50));
  append(To, ">");
  for (int Left = 1 + randomBelow(6); Left; --Left)
    if (Depth && randomBelow(4)) {
      append(To, "\n%*s", 12 - Depth, "");
      appendElement(To, Depth - 1);
    } else {
      appendWords(To, 1 + randomBelow(pick(6, 14)));
      if (!randomBelow(3))
        append(To, "%s", ONE_OF(Extras));
    }
  append(To, "</%s>", Tag);
}

static inline Text xmlDocument(size_t Size) {
  Text Out = {0};
  append(&Out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
               "<!DOCTYPE book [<!ELEMENT note (#PCDATA|item)*>"
               "<!ATTLIST item state CDATA \"new\"><!ENTITY me \"the author\">]>\n"
               "<book xmlns:x=\"urn:extra\">&me;");
  while (Out.Size < Size)
    appendElement(&Out, pick(4, 2));
  append(&Out, "</book>\n");
  return Out;
}

/* An array of orders, each with a customer and a few lines. */
static inline Text jsonOrders(int Count) {
  Text Out = {0};
  for (int Id = 0; Id < Count; ++Id) {
    append(&Out, "%c\n {\"id\": %d, \"paid\": %s, \"customer\": {\"name\": \"%s\", "
                 "\"zone\": %d}, \"coupon\": null, \"note\": \"",
           Id ? ',' : '[', Id, randomBelow(3) ? "true" : "false", randomWord(),
           randomBelow(12));
    appendWords(&Out, 1 + randomBelow(pick(7, 14)));
    append(&Out, "%s\", \"lines\": ", randomBelow(5) ? "" : "\\n\\u00e9\u00df");
    for (int Line = 0, Lines = 1 + randomBelow(pick(5, 3)); Line < Lines; ++Line)
      append(&Out, "%c{\"item\": \"%s\", \"count\": %d, \"price\": %d.%02d}",
             Line ? ',' : '[', randomWord(), 1 + randomBelow(9), randomBelow(200),
             randomBelow(100));
    append(&Out, "]}");
  }
  append(&Out, "]");
  return Out;
}

#endif
