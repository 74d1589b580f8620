# installed_packages.sh changes the system, so only .ci/run starts it.
if(NOT TARGET hws-viewer OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

add_test(NAME packaging.prefix
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/prefix.sh" "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}")

# Debian's matplotlib belongs to the system's Python, which need not be the first on the PATH.
set(HWS_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python with matplotlib, for the test of scripts/plot_data.py")
add_test(NAME packaging.plot_data COMMAND "${HWS_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/plot_data_test.py")
set_tests_properties(packaging.plot_data PROPERTIES
                     ENVIRONMENT "HWS_REPORT=$<TARGET_FILE:hws-report>;MPLBACKEND=agg;PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts")

set_tests_properties(packaging.prefix packaging.plot_data PROPERTIES LABELS packaging TIMEOUT 300)
