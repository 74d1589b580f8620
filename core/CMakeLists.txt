# yaml-cpp 0.7 exports its target without a namespace.
if(TARGET yaml-cpp::yaml-cpp)
    set(yaml_library yaml-cpp::yaml-cpp)
else()
    set(yaml_library yaml-cpp)
endif()

file(CONFIGURE OUTPUT floor_check.cpp CONTENT "int main() {}\n")

# hws_add_floor(NAME BELOW LIBRARY...) builds the folder NAME as hws_NAME. A program that holds all of the floor and is
# given only those below it fails to link where the floor calls upwards.
function(hws_add_floor name below)
    add_library(hws_${name} STATIC)
    hws_configure_target(hws_${name} ${name})
    hws_precompile(hws_${name})
    target_link_libraries(hws_${name} PUBLIC ${below} PRIVATE ${ARGN})
    if(HWS_BUILD_TESTS)
        add_executable(floor-${name} "${CMAKE_CURRENT_BINARY_DIR}/floor_check.cpp")
        set_target_properties(floor-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" UNITY_BUILD OFF)
        target_link_libraries(floor-${name} PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,hws_${name}>")
    endif()
endfunction()

hws_add_floor(model Qt6::Core)
target_compile_definitions(hws_model PUBLIC HWS_VERSION="${PROJECT_VERSION}")
hws_add_floor(readers hws_model ${yaml_library} FastFloat::fast_float simdjson::simdjson LibArchive::LibArchive ZLIB::ZLIB
              muparser::muparser)
hws_add_floor(recording hws_readers)
hws_add_floor(opening hws_recording)
hws_add_floor(analysis hws_opening Boost::headers Eigen3::Eigen)
hws_add_floor(workspace hws_analysis)
hws_add_floor(sheets hws_workspace)
if(HWS_LOWER_FLOORS_ONLY)
    return()
endif()
hws_add_floor(export hws_sheets)
include("${PROJECT_SOURCE_DIR}/cmake/Report.cmake")

add_library(hws_core INTERFACE)
target_link_libraries(hws_core INTERFACE hws_export ${yaml_library})
