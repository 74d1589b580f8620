cmake_minimum_required(VERSION 3.25)
project(hws-viewer VERSION 1.0.0 DESCRIPTION "Viewer for hardware recordings of HPC runs" LANGUAGES CXX)

option(HWS_BUILD_VIEWER "Build the desktop viewer as well as hws-report" ON)
option(HWS_BUILD_TESTS "Build the tests" ON)
option(HWS_FUZZ "Build the libFuzzer targets; the preset fuzz adds the instrumentation" OFF)

include(cmake/Targets.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
find_package(yaml-cpp REQUIRED)
find_package(Boost CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)

add_subdirectory(core)
if(HWS_BUILD_VIEWER)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg PrintSupport)
endif()
add_subdirectory(app)
add_subdirectory(packaging)

if(HWS_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
