find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(_core NO_EXTRAS)
hws_configure_target(_core binding)
target_link_libraries(_core PRIVATE hws_cli)
# Python's headers have a member called slots.
target_compile_definitions(_core PRIVATE QT_NO_KEYWORDS)
# Our libraries are no interface, and must not meet another module's symbols.
target_link_options(_core PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

# The build folder holds an importable package, for the tests.
set(package "${CMAKE_CURRENT_BINARY_DIR}/hws_viewer")
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${package}" INSTALL_RPATH_USE_LINK_PATH ON)
file(MAKE_DIRECTORY "${package}")
file(GLOB modules CONFIGURE_DEPENDS hws_viewer/*.py)
foreach(module IN LISTS modules)
    configure_file("${module}" "${package}" COPYONLY)
endforeach()

if(SKBUILD)
    install(TARGETS _core LIBRARY DESTINATION hws_viewer COMPONENT python)
endif()
