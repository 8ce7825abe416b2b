if(NOT DLHYBRID_WITH_TORCH)
  return()
endif()

# Torch's own CMake package wants every library that libtorch was built with.
find_path(TORCH_INCLUDE_DIR torch/script.h)
find_library(TORCH_CPU_LIBRARY torch_cpu)
find_library(TORCH_C10_LIBRARY c10)
if(NOT TORCH_INCLUDE_DIR OR NOT TORCH_CPU_LIBRARY OR NOT TORCH_C10_LIBRARY)
  message(FATAL_ERROR "libtorch was not found. Install libtorch-dev, or build "
    "the plugin alone with -DDLHYBRID_WITH_TORCH=OFF.")
endif()

add_library(DLHybridLibtorch INTERFACE)
target_include_directories(DLHybridLibtorch SYSTEM INTERFACE
  ${TORCH_INCLUDE_DIR} ${TORCH_INCLUDE_DIR}/torch/csrc/api/include)
target_link_libraries(DLHybridLibtorch INTERFACE
  ${TORCH_CPU_LIBRARY} ${TORCH_C10_LIBRARY})
# libtorch needs RTTI. Its time goes inside the library, so optimising our calls
# would only slow the build.
target_compile_options(DLHybridLibtorch INTERFACE -frtti -O0)
# Its headers must match the release build that they come with.
target_compile_options(DLHybridLibtorch INTERFACE $<$<BOOL:${DLHYBRID_ASSERTIONS}>:-DNDEBUG>)

dlhybrid_add_library(Torch
  BranchLearner.cpp
  Learner.cpp
  LessonStream.cpp
  Loader.cpp
  PaperNetwork.cpp
  PaperTraining.cpp
  Script.cpp
  ScriptScorer.cpp
  LINK DLHybridGraphFormats DLHybridModel)
target_link_libraries(DLHybridTorch PRIVATE DLHybridLibtorch)

# Loaded on demand by loadModel. It takes LLVM from its host, as the plugin does.
add_library(DLHybridTorchModule MODULE Entry.cpp)
target_link_libraries(DLHybridTorchModule PRIVATE DLHybridTorch)
set_target_properties(DLHybridTorchModule PROPERTIES OUTPUT_NAME DLHybridTorch)
