dlhybrid_add_library(CodeGen
  PHASES Target Frame Function Debug Extract Emit Driver
  LINK DLHybridAllocator DLHybridModel)
