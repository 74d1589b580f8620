# The settings that every C++ target of the project shares.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The Python module takes in the same libraries. Hidden symbols keep their calls as direct as in a program.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

find_program(HWS_CCACHE ccache)
if(HWS_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    # Without the sloppiness, ccache declines every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${HWS_CCACHE}")
endif()

# hws_configure_target(TARGET FOLDER...) gives TARGET every source under the folders, and the shared settings.
#
# A unity build compiles each folder as one unit, because parsing Qt's headers is most of the cost of compiling and
# of linting. Names that are local to a file must therefore be unique within its folder.
function(hws_configure_target target)
    foreach(folder IN LISTS ARGN)
        get_filename_component(folder "${folder}" ABSOLUTE)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
        target_sources(${target} PRIVATE ${sources})
        foreach(source IN LISTS sources)
            cmake_path(GET source PARENT_PATH parent)
            cmake_path(RELATIVE_PATH parent BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
            string(MAKE_C_IDENTIFIER "${parent}" group)
            set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
        endforeach()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
    target_compile_definitions(${target} PRIVATE QT_NO_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Designated initializers leave members at their defaults on purpose. Fused multiply-adds would make
        # results depend on the processor.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                                                 -ffp-contract=off)
    endif()
    # GCC's optimiser takes an empty std::optional for an uninitialised value.
    target_compile_options(${target} PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<CONFIG:Debug>>>:-Wno-maybe-uninitialized>)
endfunction()

# hws_precompile(TARGET HEADER...) precompiles the standard and Qt Core headers in common use, and the given ones.
function(hws_precompile target)
    if(NOT CMAKE_UNITY_BUILD)
        target_precompile_headers(${target} PRIVATE
            <algorithm> <cmath> <functional> <map> <memory> <optional> <ranges> <set> <span> <variant> <vector>
            <QDateTime> <QDir> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject> <QSet> <QStringList> ${ARGN})
    endif()
endfunction()
