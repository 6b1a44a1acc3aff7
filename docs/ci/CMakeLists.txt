cmake_minimum_required(VERSION 3.20)
project(graphs NONE)
enable_testing()

find_program(LURGRT lurgrt REQUIRED)
set(GRAPHS "${CMAKE_BINARY_DIR}/ludus-graphs" CACHE PATH "The folder of cooked render graphs")
add_test(NAME render-graphs COMMAND "${LURGRT}" validate "${GRAPHS}" --quiet
         WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}")
