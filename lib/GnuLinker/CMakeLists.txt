add_library(DLHybridGnuLinker MODULE Loader.cpp)
target_link_libraries(DLHybridGnuLinker PRIVATE DLHybridSettings LLVM ${CMAKE_DL_LIBS})
