# For scripts/bench; it is no test.
add_executable(rebin-bench)
hws_configure_target(rebin-bench .)
set_target_properties(rebin-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(rebin-bench PRIVATE hws_core)
