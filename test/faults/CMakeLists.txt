# A plugin that runs the checker on any allocator's code, and can spoil it first.
add_library(DLHybridFaults MODULE Faults.cpp FrameFaults.cpp MotionFaults.cpp Plugin.cpp)
target_link_libraries(DLHybridFaults PRIVATE DLHybridPipeline)
set_target_properties(DLHybridFaults PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/lib)
target_compile_options(DLHybridFaults PRIVATE -O0)
