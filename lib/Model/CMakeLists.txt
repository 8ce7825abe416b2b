foreach(network allocator frequencies)
  set(weights ${PROJECT_SOURCE_DIR}/models/${network}.weights)
  add_custom_command(OUTPUT ${network}.inc
    COMMAND ${CMAKE_COMMAND} -DINPUT=${weights} -DOUTPUT=${network}.inc
      -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
    DEPENDS ${weights} Embed.cmake VERBATIM)
endforeach()

dlhybrid_add_library(Model
  allocator.inc frequencies.inc
  Builtin.cpp Kernel.cpp Model.cpp Network.cpp WeightsFile.cpp
  LINK DLHybridSupport ${CMAKE_DL_LIBS})
target_include_directories(DLHybridModel PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(DLHybridModel PRIVATE KernelAVX2.cpp)
  set_source_files_properties(KernelAVX2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
