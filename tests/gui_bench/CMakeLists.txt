if(NOT HWS_BUILD_VIEWER)
    return()
endif()

add_executable(hws-window-bench)
hws_configure_target(hws-window-bench .)
set_target_properties(hws-window-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(hws-window-bench PRIVATE hws_window Qt6::Charts)
