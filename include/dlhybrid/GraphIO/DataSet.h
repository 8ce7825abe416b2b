// Another name for this header.
#include "dlhybrid/GraphFormats/DataSet.h"
