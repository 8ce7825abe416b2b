dlhybrid_add_library(Allocator
  PHASES Problem Pieces Placement Prediction Search Driver
  LINK DLHybridGraph DLHybridSupport)
