dlhybrid_add_library(Compare
  CompileCommand.cpp Jobs.cpp Measure.cpp Process.cpp Profile.cpp Report.cpp Totals.cpp
  LINK DLHybridSupport)

# A plugin of its own, since it measures any allocator.
file(GLOB sources CONFIGURE_DEPENDS Probe/*.cpp)
add_library(DLHybridProbe MODULE ${sources})
target_link_libraries(DLHybridProbe PRIVATE DLHybridSupport)
