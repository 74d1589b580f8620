add_library(hws_cli STATIC)
hws_configure_target(hws_cli cli)
hws_precompile(hws_cli)
target_link_libraries(hws_cli PUBLIC hws_core)

add_executable(hws-report report_main.cpp)
hws_configure_target(hws-report)
target_link_libraries(hws-report PRIVATE hws_cli)

if(NOT HWS_BUILD_VIEWER)
    return()
endif()

set(HWS_WIDGET_HEADERS <QAbstractItemView> <QApplication> <QBoxLayout> <QDialog> <QLabel> <QMenu> <QMouseEvent> <QPainter>
                       <QPushButton> <QToolButton>)
add_subdirectory("${PROJECT_SOURCE_DIR}/widgets" "${PROJECT_BINARY_DIR}/widgets")
add_subdirectory("${PROJECT_SOURCE_DIR}/views" "${PROJECT_BINARY_DIR}/views")
