# Runs at install time: copies every library of hws-report beside it, each with Debian's notice of its licence.

set(folder "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/hws-report")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${folder}/hws-report" RESOLVED_DEPENDENCIES_VAR libraries)
file(MAKE_DIRECTORY "${folder}/licences")

foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH "${library}" original)
    file(COPY_FILE "${original}" "${folder}/${name}")

    # dpkg lists some libraries under /lib and others under /usr/lib.
    string(REGEX REPLACE "^/usr" "*" pattern "${original}")
    execute_process(COMMAND dpkg-query --search "${pattern}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX REPLACE ":.*" "" package "${owner}")
    if(EXISTS "/usr/share/doc/${package}/copyright")
        file(COPY_FILE "/usr/share/doc/${package}/copyright" "${folder}/licences/${package}")
    else()
        message(WARNING "No licence notice was found for ${name}; add one before you pass the tarball on")
    endif()
endforeach()
