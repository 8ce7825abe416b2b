// Another name for this header.
#include "dlhybrid/GraphFormats/Graph6.h"
#include "dlhybrid/GraphIO/GraphFile.h"
