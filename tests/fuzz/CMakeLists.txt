if(NOT HWS_FUZZ)
    return()
endif()

add_executable(hws-fuzz)
hws_configure_target(hws-fuzz .)
set_target_properties(hws-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(hws-fuzz PRIVATE hws_test_support hws_cli)
target_link_options(hws-fuzz PRIVATE -fsanitize=fuzzer)
