find_package(Qt6 REQUIRED COMPONENTS Test)
set(HWS_TEST_SECONDS 600 CACHE STRING "How long a C++ suite may take")

add_library(hws_test_support STATIC)
hws_configure_target(hws_test_support support)
target_link_libraries(hws_test_support PUBLIC hws_core Qt6::Test)
target_compile_definitions(hws_test_support PRIVATE HWS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# hws_add_test_program(TARGET LABEL FOLDER...) builds one program from the folders. Each NAME_test.cpp in them holds
# one suite, and becomes the test LABEL.NAME.
function(hws_add_test_program target label)
    add_executable(${target})
    hws_configure_target(${target} ${ARGN})
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    target_link_libraries(${target} PRIVATE hws_test_support)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        if(source MATCHES "([^/]+)_test\\.cpp$")
            add_test(NAME ${label}.${CMAKE_MATCH_1} COMMAND ${target} ${CMAKE_MATCH_1})
            set_tests_properties(${label}.${CMAKE_MATCH_1} PROPERTIES LABELS ${label} TIMEOUT ${HWS_TEST_SECONDS})
        endif()
    endforeach()
endfunction()

# A folder with a CMakeLists.txt of its own adds its tests; it returns early where the build lacks what they need.
file(GLOB test_lists CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(test_list IN LISTS test_lists)
    cmake_path(GET test_list PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
