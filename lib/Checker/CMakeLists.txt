dlhybrid_add_library(Checker
  PHASES Facts Values Frame Passes
  LINK DLHybridSupport)
