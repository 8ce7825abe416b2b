dlhybrid_add_library(CodeGen
  PHASES Target Flow Frame Function Debug Extract Emit Driver
  LINK DLHybridAllocator DLHybridModel)
