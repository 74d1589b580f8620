add_library(hws_cli STATIC)
hws_configure_target(hws_cli cli)
hws_precompile(hws_cli)
target_link_libraries(hws_cli PUBLIC hws_core)

add_executable(hws-report report_main.cpp)
hws_configure_target(hws-report)
target_link_libraries(hws-report PRIVATE hws_cli)
