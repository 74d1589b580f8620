hws_add_test_program(core-tests core .)
hws_precompile(core-tests <QTest>)

# The command-line suites start the real program.
add_dependencies(core-tests hws-report)
set(report_program "$<TARGET_FILE:hws-report>")
if(CMAKE_CROSSCOMPILING_EMULATOR)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
    set(launcher "${CMAKE_CURRENT_BINARY_DIR}/hws-report")
    file(GENERATE OUTPUT "${launcher}" CONTENT "#!/bin/sh\nexec '${emulator}' '${report_program}' \"$@\"\n"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(report_program "${launcher}")
    target_compile_definitions(core-tests PRIVATE HWS_IS_EMULATED)
endif()
target_compile_definitions(core-tests PRIVATE HWS_REPORT_PROGRAM="${report_program}")
