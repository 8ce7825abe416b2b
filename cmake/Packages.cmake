# `cpack` makes one Debian package of each component in Install.cmake.
set(llvm ${LLVM_VERSION_MAJOR})
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME dlhybrid)
set(CPACK_PACKAGE_CONTACT "The DLHybrid project" CACHE STRING "The packages' maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The folders get Debian's modes whatever the builder's umask.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# dpkg-shlibdeps cannot see the programs that load the plugin, and does not always
# find libLLVM's package behind its symbolic link.
set(CPACK_DEBIAN_PLUGIN_PACKAGE_NAME dlhybrid)
set(CPACK_DEBIAN_PLUGIN_PACKAGE_DEPENDS "clang-${llvm}, llvm-${llvm}, libllvm${llvm}")
set(CPACK_DEBIAN_PLUGIN_PACKAGE_RECOMMENDS "lld-${llvm}, python3")
set(CPACK_DEBIAN_PLUGIN_PACKAGE_SUGGESTS "dlhybrid-torch, graphviz")
set(CPACK_DEBIAN_PLUGIN_DESCRIPTION
  "The plugin for clang, llc and lld, its CMake and pkg-config files, and the
tools that compare it with greedy and replay its dumps.")

set(same_release "dlhybrid (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_TORCH_PACKAGE_DEPENDS ${same_release})
set(CPACK_DEBIAN_TORCH_PACKAGE_RECOMMENDS libopenblas0-pthread)
set(CPACK_DEBIAN_TORCH_DESCRIPTION
  "Support for TorchScript models, the trainer, and the graph-coloring tools.")

set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "${same_release}, llvm-${llvm}-dev")
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION
  "Headers and static libraries, for programs that call the allocator themselves.")

include(CPack)
