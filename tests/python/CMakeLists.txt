if(NOT TARGET _core)
    return()
endif()

find_package(Python REQUIRED COMPONENTS Interpreter)
file(GLOB suites CONFIGURE_DEPENDS "*_test.py")
foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    string(REPLACE "_test" "" name "${name}")
    add_test(NAME python.${name} COMMAND Python::Interpreter "${suite}" --verbose)
    set_tests_properties(python.${name} PROPERTIES LABELS python TIMEOUT 600 ENVIRONMENT
        "HWS_REPORT=$<TARGET_FILE:hws-report>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()
