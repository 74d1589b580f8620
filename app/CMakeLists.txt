add_library(hws_cli STATIC)
hws_configure_target(hws_cli cli)
hws_precompile(hws_cli)
target_link_libraries(hws_cli PUBLIC hws_core)

add_executable(hws-report report_main.cpp processors.cpp)
hws_configure_target(hws-report)
target_link_libraries(hws-report PRIVATE hws_cli)

if(NOT HWS_BUILD_VIEWER)
    return()
endif()

set(HWS_WIDGET_HEADERS <QAbstractItemView> <QApplication> <QBoxLayout> <QDialog> <QLabel> <QMenu> <QMouseEvent> <QPainter>
                       <QPushButton> <QToolButton>
    CACHE INTERNAL "What the targets with widgets precompile")
add_subdirectory("${PROJECT_SOURCE_DIR}/widgets" "${PROJECT_BINARY_DIR}/widgets")
add_subdirectory("${PROJECT_SOURCE_DIR}/views" "${PROJECT_BINARY_DIR}/views")

add_library(hws_window STATIC)
hws_configure_target(hws_window window)
hws_precompile(hws_window ${HWS_WIDGET_HEADERS})
set_target_properties(hws_window PROPERTIES AUTOMOC ON)
target_link_libraries(hws_window PUBLIC hws_views hws_cli)
qt_add_resources(hws_window examples PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources"
                 FILES "${PROJECT_SOURCE_DIR}/resources/examples/example.csv")

add_executable(hws-viewer viewer_main.cpp processors.cpp)
hws_configure_target(hws-viewer)
target_link_libraries(hws-viewer PRIVATE hws_window)
set_target_properties(hws-viewer PROPERTIES
    WIN32_EXECUTABLE ON
    MACOSX_BUNDLE ON
    MACOSX_BUNDLE_BUNDLE_NAME hws-viewer
    MACOSX_BUNDLE_GUI_IDENTIFIER hws-viewer
    MACOSX_BUNDLE_BUNDLE_VERSION "${PROJECT_VERSION}"
    MACOSX_BUNDLE_SHORT_VERSION_STRING "${PROJECT_VERSION}")
