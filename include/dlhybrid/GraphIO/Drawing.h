// Another name for this header.
#include "dlhybrid/GraphFormats/Drawing.h"
