dlhybrid_add_library(Allocator
  PHASES Problem Pieces Placement Prediction Search Driver
  LINK DLHybridGraph DLHybridSupport)
# This is most of the plugin's time, and its many small functions gain from inlining.
target_compile_options(DLHybridAllocator PRIVATE $<$<CONFIG:Release>:-O3>)
