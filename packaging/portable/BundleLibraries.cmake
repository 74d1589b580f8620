# Runs at install time: copies the libraries of the programs beside them, each with Debian's notice of its licence.

set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
set(report "${prefix}/lib/hws-report")
set(viewer "${prefix}/lib/hws-viewer")

# bundle(LIBRARY TARGET FOLDER) copies the library to TARGET, and its notice into FOLDER/licences.
function(bundle library target folder)
    file(REAL_PATH "${library}" original)
    cmake_path(GET target PARENT_PATH parent)
    file(MAKE_DIRECTORY "${parent}" "${folder}/licences")
    file(COPY_FILE "${original}" "${target}")

    # dpkg lists some libraries under /lib and others under /usr/lib.
    string(REGEX REPLACE "^/usr" "*" pattern "${original}")
    execute_process(COMMAND dpkg-query --search "${pattern}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX REPLACE ":.*" "" package "${owner}")
    if(EXISTS "/usr/share/doc/${package}/copyright")
        file(COPY_FILE "/usr/share/doc/${package}/copyright" "${folder}/licences/${package}")
    else()
        message(WARNING "No licence notice was found for ${library}; add one before you pass the tarball on")
    endif()
endfunction()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${report}/hws-report" RESOLVED_DEPENDENCIES_VAR libraries)
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    bundle("${library}" "${report}/${name}" "${report}")
endforeach()

if(NOT EXISTS "${prefix}/bin/hws-viewer")
    return()
endif()

set(plugins platforms/libqxcb.so platforms/libqwayland-generic.so platforms/libqoffscreen.so iconengines/libqsvgicon.so
            imageformats/libqsvg.so platforminputcontexts/libcomposeplatforminputcontextplugin.so
            wayland-shell-integration/libxdg-shell.so wayland-decoration-client/libbradient.so)
foreach(plugin IN LISTS plugins)
    bundle("${qt_plugins}/${plugin}" "${viewer}/plugins/${plugin}" "${viewer}")
endforeach()
list(TRANSFORM plugins PREPEND "${qt_plugins}/")

# The C library stays the desktop's own, which its name services and locales belong to.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${prefix}/bin/hws-viewer" MODULES ${plugins} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv)\\.so")
find_program(patchelf patchelf REQUIRED)
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    if(EXISTS "${report}/${name}")
        file(CREATE_LINK "../hws-report/${name}" "${viewer}/${name}" SYMBOLIC)
        continue()
    endif()
    bundle("${library}" "${viewer}/${name}" "${viewer}")
    # A search path of its own would hide the program's.
    execute_process(COMMAND "${patchelf}" --remove-rpath "${viewer}/${name}" COMMAND_ERROR_IS_FATAL ANY)
endforeach()

# Unlike a RUNPATH, an RPATH also serves the plugins, and outranks the LD_LIBRARY_PATH of a cluster's modules.
execute_process(COMMAND "${patchelf}" --force-rpath --set-rpath "$ORIGIN/../lib/hws-viewer" "${prefix}/bin/hws-viewer"
                COMMAND_ERROR_IS_FATAL ANY)
file(WRITE "${prefix}/bin/qt.conf" "[Paths]\nPrefix=../lib/hws-viewer\nPlugins=plugins\n")
