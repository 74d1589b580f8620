add_library(hws_core STATIC)
hws_configure_target(hws_core .)
hws_precompile(hws_core)

# yaml-cpp 0.7 exports its target without a namespace.
if(TARGET yaml-cpp::yaml-cpp)
    set(yaml_library yaml-cpp::yaml-cpp)
else()
    set(yaml_library yaml-cpp)
endif()
target_link_libraries(hws_core PUBLIC Qt6::Core ${yaml_library}
                      PRIVATE Boost::headers Eigen3::Eigen FastFloat::fast_float simdjson::simdjson
                              LibArchive::LibArchive ZLIB::ZLIB)
target_compile_definitions(hws_core PUBLIC HWS_VERSION="${PROJECT_VERSION}")

include("${PROJECT_SOURCE_DIR}/cmake/Report.cmake")
