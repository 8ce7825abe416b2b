dlhybrid_add_library(Frequency
  Branches.cpp Callees.cpp Condition.cpp Flow.cpp Frequencies.cpp Rules.cpp)
