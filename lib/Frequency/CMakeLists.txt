dlhybrid_add_library(Frequency
  Branches.cpp Callees.cpp Condition.cpp Flow.cpp Frequencies.cpp LayoutOdds.cpp
  MachineEdges.cpp PredictionPasses.cpp Rules.cpp)
