dlhybrid_add_library(CodeGen
  PHASES Target Function Debug Extract Emit Driver
  LINK DLHybridAllocator DLHybridModel)
