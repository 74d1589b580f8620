find_package(Python COMPONENTS Interpreter)
if(NOT Python_Interpreter_FOUND OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_test(NAME recording.record COMMAND Python::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/record_test.py" --verbose)
set_tests_properties(recording.record PROPERTIES LABELS recording TIMEOUT 600
                     ENVIRONMENT "HWS_REPORT=$<TARGET_FILE:hws-report>")
