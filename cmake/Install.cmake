# What `cmake --install` copies. The parts find each other by relative paths, so the
# folders' names are fixed and the tree can be moved. The components are:
#   plugin  the plugin, the files for build systems, the tools that need only LLVM
#   torch   everything that needs libtorch
#   dev     the allocator as a library
include(CMakePackageConfigHelpers)

function(dlhybrid_install_targets component)
  foreach(target IN LISTS ARGN)
    if(TARGET ${target})
      install(TARGETS ${target} RUNTIME DESTINATION bin COMPONENT ${component}
        LIBRARY DESTINATION lib COMPONENT ${component})
    endif()
  endforeach()
endfunction()

# They are written into the build tree too, so that it can be used in place.
function(dlhybrid_install_build_system_files)
  set(from ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/package)
  set(to ${PROJECT_BINARY_DIR}/lib/cmake/DLHybrid)
  foreach(file DLHybridConfig.cmake DLHybridEnable.cmake)
    configure_file(${from}/${file} ${to}/${file} @ONLY)
  endforeach()
  write_basic_package_version_file(${to}/DLHybridConfigVersion.cmake
    COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
  configure_file(${from}/dlhybrid.pc.in lib/pkgconfig/dlhybrid.pc @ONLY)
  set(link ${PROJECT_BINARY_DIR}/lib/libDLHybrid.so.llvm${LLVM_VERSION_MAJOR})
  file(CREATE_LINK libDLHybrid.so ${link} SYMBOLIC)
  install(FILES ${link} ${PROJECT_BINARY_DIR}/lib/libDLHybrid.key
    DESTINATION lib COMPONENT plugin)
  install(DIRECTORY ${to} DESTINATION lib/cmake COMPONENT plugin)
  install(FILES ${PROJECT_BINARY_DIR}/lib/pkgconfig/dlhybrid.pc
    DESTINATION lib/pkgconfig COMPONENT plugin)
endfunction()

dlhybrid_install_targets(plugin DLHybrid DLHybridGnuLinker DLHybridProbe
  dlhybrid-bisect dlhybrid-compare dlhybrid-replay)
dlhybrid_install_build_system_files()
install(FILES models/allocator.weights models/frequencies.weights
  DESTINATION share/dlhybrid/models COMPONENT plugin)
configure_file(benchmark/dlhybrid_time.py bin/dlhybrid-time COPYONLY)
install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/dlhybrid-time DESTINATION bin COMPONENT plugin)
install(FILES README.md DESTINATION share/doc/dlhybrid COMPONENT plugin OPTIONAL)
install(DIRECTORY docs DESTINATION share/doc/dlhybrid COMPONENT plugin)

if(DLHYBRID_WITH_TORCH)
  dlhybrid_install_targets(torch DLHybridTorchModule dlhybrid-train dlhybrid-color dlhybrid-gen)
  install(FILES models/allocator.pt models/frequencies.pt models/paper.pt
    DESTINATION share/dlhybrid/models COMPONENT torch)
else()
  dlhybrid_install_targets(plugin dlhybrid-color dlhybrid-gen)
endif()

# In the build, the plugin's host or each tool supplies LLVM.
target_link_libraries(DLHybridSettings INTERFACE
  $<INSTALL_INTERFACE:${LLVM_LIBRARY_DIR}/libLLVM.so>)
target_compile_features(DLHybridSettings INTERFACE $<INSTALL_INTERFACE:cxx_std_17>)
foreach(name Allocator Graph Model Settings Support)
  set_target_properties(DLHybrid${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS DLHybrid${name} EXPORT DLHybridLibraries ARCHIVE DESTINATION lib COMPONENT dev)
endforeach()
install(EXPORT DLHybridLibraries NAMESPACE DLHybrid:: DESTINATION lib/cmake/DLHybrid COMPONENT dev)
# What it takes to read a problem, allocate it with a model and print the plan.
foreach(header Allocator/Allocation Allocator/Allocator Allocator/Plan Allocator/Problem
    Allocator/ProblemFile Allocator/TextForm Graph/ColorCorrection Graph/Coloring Graph/Graph
    Model/BranchScorer Model/Model Model/Scorer)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES include/dlhybrid/${header}.h DESTINATION include/dlhybrid/${folder} COMPONENT dev)
endforeach()
