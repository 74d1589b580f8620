# The components `report` and `viewer` are what `cmake --install` installs, and the two Debian packages. The tarball
# is `portable`: the same programs, together with their libraries.

include(GNUInstallDirs)

set(HWS_PACKAGE_CONTACT "Hwsviewer maintainers <maintainers@users.noreply.hwsviewer.example>"
    CACHE STRING "The maintainer that the Debian packages name")

if(UNIX)
    configure_file(debian/changelog.in changelog @ONLY)
    execute_process(COMMAND gzip --best --no-name --force changelog
                    WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" COMMAND_ERROR_IS_FATAL ANY)
endif()

# hws_install_documents(PROGRAM INSTALL_OPTION...) installs what comes with either program.
function(hws_install_documents program)
    set(doc_folder "${CMAKE_INSTALL_DATAROOTDIR}/doc/${program}")
    install(FILES debian/copyright DESTINATION "${doc_folder}" ${ARGN})
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/resources/examples" DESTINATION "${doc_folder}" ${ARGN})
    install(PROGRAMS "${PROJECT_SOURCE_DIR}/scripts/plot_data.py" DESTINATION "${doc_folder}/examples" ${ARGN})
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/resources/extract" DESTINATION "${CMAKE_INSTALL_DATADIR}/${program}" ${ARGN})
    if(UNIX)
        install(FILES "${CMAKE_CURRENT_BINARY_DIR}/changelog.gz" DESTINATION "${doc_folder}" ${ARGN})
        install(CODE "set(executable [[$<TARGET_FILE:${program}>]])
                      set(version ${PROJECT_VERSION})
                      set(man_folder [[${CMAKE_INSTALL_MANDIR}/man1]])" ${ARGN})
        install(SCRIPT linux/InstallManual.cmake ${ARGN})
        install(FILES linux/completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
                RENAME ${program} ${ARGN})
    endif()
endfunction()

# An installed program has to find a Qt from outside the system's folders, such as conda-forge's.
set_target_properties(hws-report PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS hws-report COMPONENT report)
hws_install_documents(hws-report COMPONENT report)

if(TARGET hws-viewer)
    set_target_properties(hws-viewer PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS hws-viewer RUNTIME COMPONENT viewer BUNDLE DESTINATION . COMPONENT viewer)
    hws_install_documents(hws-viewer COMPONENT viewer)
endif()

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

# hws_install_desktop_files(INSTALL_OPTION...)
function(hws_install_desktop_files)
    set(data "${CMAKE_INSTALL_DATADIR}")
    install(FILES linux/hws-viewer.desktop DESTINATION "${data}/applications" ${ARGN})
    install(FILES linux/hws-viewer.xml DESTINATION "${data}/mime/packages" ${ARGN})
    install(FILES linux/hws.viewer.app.metainfo.xml DESTINATION "${data}/metainfo" ${ARGN})
    install(FILES "${PROJECT_SOURCE_DIR}/resources/icons/hws-viewer.svg"
            DESTINATION "${data}/icons/hicolor/scalable/apps" ${ARGN})
endfunction()

set(portable COMPONENT portable EXCLUDE_FROM_ALL)
if(TARGET hws-viewer)
    hws_install_desktop_files(COMPONENT viewer)
    install(TARGETS hws-viewer RUNTIME ${portable})
    hws_install_documents(hws-viewer ${portable})
    hws_install_desktop_files(${portable})
endif()
install(TARGETS hws-report RUNTIME DESTINATION lib/hws-report ${portable})
install(PROGRAMS portable/launcher.sh DESTINATION bin RENAME hws-report ${portable})
install(CODE "set(qt_plugins [[${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}]])" ${portable})
install(SCRIPT portable/BundleLibraries.cmake ${portable})
hws_install_documents(hws-report ${portable})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "${HWS_PACKAGE_CONTACT}")
set(CPACK_PACKAGE_FILE_NAME "${PROJECT_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_SOURCE_DIR}/Packages.cmake")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
