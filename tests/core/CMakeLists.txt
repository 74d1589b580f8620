hws_add_test_program(core-tests core .)
hws_precompile(core-tests <QTest>)

# The command-line suites start the real program.
add_dependencies(core-tests hws-report)
target_compile_definitions(core-tests PRIVATE HWS_REPORT_PROGRAM="$<TARGET_FILE:hws-report>")
