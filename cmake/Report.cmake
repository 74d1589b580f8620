# Bundles the page of the HTML report and embeds it in hws_export, under :/report.

find_program(HWS_NODE NAMES node nodejs REQUIRED)
find_program(HWS_NPM npm REQUIRED)

block()
    set(modules "${PROJECT_SOURCE_DIR}/node_modules")
    set(lock_file "${PROJECT_SOURCE_DIR}/package-lock.json")
    set(installed_lock_file "${modules}/.package-lock.json")
    set(bundle "${CMAKE_CURRENT_BINARY_DIR}/report")

    # Every build folder shares node_modules, so no single one may own it as the output of a rule.
    if("${lock_file}" IS_NEWER_THAN "${installed_lock_file}")
        message(STATUS "Installing the report's npm packages")
        execute_process(COMMAND "${HWS_NPM}" ci --include=dev --ignore-scripts --prefer-offline
                        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMAND_ERROR_IS_FATAL ANY)
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${lock_file}" "${installed_lock_file}")

    configure_file("${modules}/lz-string/LICENSE" "${bundle}/lz-string.license" COPYONLY)

    file(READ "${PROJECT_SOURCE_DIR}/package.json" package)
    string(JSON browsers GET "${package}" browserslist)
    string(REGEX REPLACE "[][ \n\t\"]" "" browsers "${browsers}")

    set(page "${PROJECT_SOURCE_DIR}/resources/report")
    file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS "${page}/*.ts" "${page}/*.css")
    add_custom_command(
        OUTPUT "${bundle}/page.js" "${bundle}/page.css"
        COMMAND "${modules}/.bin/esbuild" "page=${page}/main.ts" --bundle --minify --log-level=warning
                --target=${browsers} "--outdir=${bundle}"
        DEPENDS ${page_sources} "${lock_file}"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        COMMENT "Bundling the report's page"
        VERBATIM)

    set(files page.js page.css lz-string.license)
    list(TRANSFORM files PREPEND "${bundle}/")
    qt_add_resources(hws_export report PREFIX /report BASE "${bundle}" FILES ${files} OPTIONS --no-compress)
endblock()
