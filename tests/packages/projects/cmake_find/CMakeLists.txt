cmake_minimum_required(VERSION 3.21)
project(host C)

find_package(morphic 0.2 REQUIRED)

add_executable(main main.c)
target_link_libraries(main PRIVATE morphic::morphic)

add_executable(main_shared main.c)
target_link_libraries(main_shared PRIVATE morphic::shared)

add_executable(object_model object_model.cc)
target_link_libraries(object_model PRIVATE morphic::morphic)
