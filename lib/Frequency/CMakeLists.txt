dlhybrid_add_library(Frequency
  Branches.cpp Callees.cpp Condition.cpp Edges.cpp Evidence.cpp Flow.cpp
  Frequencies.cpp LayoutOdds.cpp MachineEdges.cpp PredictionPasses.cpp Rules.cpp)
