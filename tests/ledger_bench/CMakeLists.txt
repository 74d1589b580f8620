# For scripts/bench; it is no test.
add_executable(ledger-bench)
hws_configure_target(ledger-bench .)
set_target_properties(ledger-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(ledger-bench PRIVATE hws_core)
