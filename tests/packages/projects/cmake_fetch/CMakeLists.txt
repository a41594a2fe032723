cmake_minimum_required(VERSION 3.21)
project(host C CXX)

include(FetchContent)
FetchContent_Declare(morphic GIT_REPOSITORY file:///path/to/morphic GIT_TAG main)
FetchContent_MakeAvailable(morphic)

add_executable(main main.c)
target_link_libraries(main PRIVATE morphic::morphic)

add_executable(object_model object_model.cc)
target_link_libraries(object_model PRIVATE morphic::morphic)
