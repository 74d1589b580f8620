find_program(HWS_NODE NAMES node nodejs REQUIRED)

add_executable(report-oracle)
hws_configure_target(report-oracle oracle)
set_target_properties(report-oracle PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(report-oracle PRIVATE hws_core)

file(GLOB suites CONFIGURE_DEPENDS "*.test.js")
foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    add_test(NAME browser.${name} COMMAND "${HWS_NODE}" "${suite}")
    set_tests_properties(browser.${name} PROPERTIES LABELS browser TIMEOUT 600 ENVIRONMENT
        "HWS_REPORT=$<TARGET_FILE:hws-report>;HWS_ORACLE=$<TARGET_FILE:report-oracle>")
endforeach()
