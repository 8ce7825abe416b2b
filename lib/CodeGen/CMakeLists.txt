dlhybrid_add_library(CodeGen
  PHASES Target Flow Function Extract Emit Remarks Driver Cleanup Frame Debug
  LINK DLHybridAllocator DLHybridModel)
