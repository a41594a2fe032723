# Builds the library for CMake and pkg-config users. Tests, benchmarks and morphic-js are built by Bazel.
cmake_minimum_required(VERSION 3.21)

file(STRINGS capi/version.h version REGEX "#define MORPHIC_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(morphic VERSION ${version} LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)
if(NOT TARGET absl::base) # The enclosing project may have brought its own.
  find_package(absl REQUIRED)
endif()
set(abseil btree flat_hash_map flat_hash_set function_ref hash int128 node_hash_set span status statusor str_format strings)
list(TRANSFORM abseil PREPEND absl:: OUTPUT_VARIABLE abseil_targets)

# Headers are included as "morphic/<folder>/<file>", and the C interface's as <morphic/<file>>.
set(include_dir ${PROJECT_BINARY_DIR}/include)
function(publish header name)
  configure_file(${header} ${include_dir}/morphic/${name} COPYONLY)
endfunction()
publish(capi/morphic.h morphic.h)
publish(capi/objects.h objects.h)

add_library(morphic STATIC)
set(folders runtime ic heap elements objects capi)

# Only tracing needs RapidJSON, and only to be built.
find_path(MORPHIC_RAPIDJSON rapidjson/writer.h)
if(MORPHIC_RAPIDJSON)
  set(has_rapidjson ON)
else()
  set(has_rapidjson OFF)
endif()
option(MORPHIC_TRACE "Build the recorder, which needs RapidJSON" ${has_rapidjson})
if(MORPHIC_TRACE AND NOT has_rapidjson)
  message(FATAL_ERROR "MORPHIC_TRACE needs RapidJSON's headers (Debian: rapidjson-dev)")
elseif(MORPHIC_TRACE)
  list(APPEND folders trace)
  publish(capi/trace.h trace.h)
  set(assets ${PROJECT_BINARY_DIR}/generated/morphic/trace/explorer)
  file(MAKE_DIRECTORY ${assets})
  file(GLOB explorer CONFIGURE_DEPENDS trace/explorer/*)
  add_custom_command(OUTPUT ${assets}/assets.h DEPENDS ${explorer} VERBATIM
                     COMMAND sh trace/explorer/embed.sh ${assets}/assets.h trace/explorer
                     WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  target_sources(morphic PRIVATE ${assets}/assets.h)
  target_include_directories(morphic SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated ${MORPHIC_RAPIDJSON})
else()
  message(STATUS "Morphic is built without tracing: see MORPHIC_TRACE")
endif()

foreach(folder IN LISTS folders)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.h)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.cc)
  if(NOT MORPHIC_TRACE)
    list(FILTER headers EXCLUDE REGEX ^capi/trace)
    list(FILTER sources EXCLUDE REGEX ^capi/trace)
  endif()
  foreach(header IN LISTS headers)
    publish(${header} ${header})
  endforeach()
  target_sources(morphic PRIVATE ${sources})
  # Each Bazel target is compiled as one file, which takes a third of the time.
  foreach(source IN LISTS sources)
    string(REGEX MATCH "^capi/(objects|trace)|^[a-z]+" group ${source})
    string(MAKE_C_IDENTIFIER ${group} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endforeach()

set_target_properties(morphic PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_features(morphic PUBLIC cxx_std_20)
target_compile_options(morphic PRIVATE -fno-exceptions -fno-semantic-interposition -ftree-vectorize
                                       -ffunction-sections -fdata-sections)
# g++ takes the parts of a unified file for headers.
target_compile_options(morphic PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
set(public_includes $<BUILD_INTERFACE:${include_dir}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(morphic PUBLIC ${public_includes})
target_link_libraries(morphic PUBLIC ${abseil_targets} Threads::Threads)
add_library(morphic::morphic ALIAS morphic)

option(MORPHIC_INSTALL "Build the shared library, and install Morphic" ${PROJECT_IS_TOP_LEVEL})
if(MORPHIC_INSTALL)
  include(packaging/install.cmake)
endif()
