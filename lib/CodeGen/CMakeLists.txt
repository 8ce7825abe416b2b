dlhybrid_add_library(CodeGen
  PHASES Target Assembly Flow Function Extract Motion Emit Remarks Driver Cleanup Frame Debug
  LINK DLHybridAllocator DLHybridModel)
