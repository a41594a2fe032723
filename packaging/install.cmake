# The shared library, and what `cmake --install` puts in place.

# Before 1.0, each minor version may change the layouts that the inline hit paths read.
set(abi ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

add_library(morphic_shared SHARED $<TARGET_OBJECTS:morphic>)
set_target_properties(morphic_shared PROPERTIES OUTPUT_NAME morphic EXPORT_NAME shared LINKER_LANGUAGE CXX
                                                VERSION ${PROJECT_VERSION} SOVERSION ${abi})
target_include_directories(morphic_shared INTERFACE ${public_includes})
target_link_libraries(morphic_shared PRIVATE ${abseil_targets} Threads::Threads)
target_link_options(morphic_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map
                                           LINKER:--gc-sections LINKER:--no-undefined)
add_library(morphic::shared ALIAS morphic_shared)

install(TARGETS morphic morphic_shared EXPORT morphic)
install(DIRECTORY ${include_dir}/morphic TYPE INCLUDE)
install(FILES LICENSE CHANGELOG.md TYPE DOC)

include(CMakePackageConfigHelpers)
set(cmake_dir ${CMAKE_INSTALL_LIBDIR}/cmake/morphic)
write_basic_package_version_file(morphic-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT morphic NAMESPACE morphic:: FILE morphic-targets.cmake DESTINATION ${cmake_dir})
install(FILES packaging/morphic-config.cmake ${PROJECT_BINARY_DIR}/morphic-config-version.cmake
        DESTINATION ${cmake_dir})

# The templates find everything from their own place, so the prefix can be chosen or moved later.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
# Abseil's flags are written out, because `Requires` would put them after the C++ runtime that they need.
find_package(PkgConfig REQUIRED)
list(TRANSFORM abseil PREPEND absl_ OUTPUT_VARIABLE abseil_modules)
pkg_check_modules(morphic_abseil REQUIRED QUIET ${abseil_modules})
list(JOIN morphic_abseil_STATIC_LDFLAGS " " abseil_libs)
list(JOIN morphic_abseil_CFLAGS " " abseil_cflags)
foreach(name morphic morphic-static)
  configure_file(packaging/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
