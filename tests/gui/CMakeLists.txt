if(NOT HWS_BUILD_VIEWER)
    return()
endif()

hws_add_test_program(gui-tests gui .)
hws_precompile(gui-tests ${HWS_WIDGET_HEADERS} <QTest>)
target_link_libraries(gui-tests PRIVATE hws_window Qt6::Svg)

# The suite of the program itself starts the real one.
add_dependencies(gui-tests hws-viewer)
target_compile_definitions(gui-tests PRIVATE HWS_VIEWER_PROGRAM="$<TARGET_FILE:hws-viewer>")
