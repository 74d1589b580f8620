add_library(hws_widgets STATIC)
hws_configure_target(hws_widgets .)
hws_precompile(hws_widgets ${HWS_WIDGET_HEADERS})
set_target_properties(hws_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(hws_widgets PUBLIC hws_core Qt6::Widgets PRIVATE Qt6::Charts Qt6::PrintSupport Qt6::Svg)

file(GLOB_RECURSE icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
qt_add_resources(hws_widgets icons PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${icons})
