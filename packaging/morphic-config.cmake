# The static library is C++, so even a C program that links it is linked as C++.
enable_language(CXX)

include(CMakeFindDependencyMacro)
find_dependency(Threads)
if(NOT TARGET absl::base)
  find_dependency(absl)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/morphic-targets.cmake)
