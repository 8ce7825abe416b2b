dlhybrid_add_library(Checker
  PHASES Facts Motion Values Frame Passes
  LINK DLHybridSupport)
