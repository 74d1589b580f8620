# CPack reads this once for each generator.

set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

if(CPACK_GENERATOR STREQUAL "TGZ")
    list(REMOVE_ITEM CPACK_COMPONENTS_ALL report viewer)
    set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
    set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
    set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
    return()
endif()

list(REMOVE_ITEM CPACK_COMPONENTS_ALL portable)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Otherwise the project's summary would head both descriptions.
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")

set(CPACK_DEBIAN_REPORT_PACKAGE_NAME hws-report)
set(CPACK_DEBIAN_REPORT_DESCRIPTION "reports on hardware recordings of HPC runs, with no display
Turns hws recordings, logs of nvidia-smi and other tools, and Darshan traces
into an offline HTML report, tables, JSON or CSV, and compares runs against
limits. It needs no X11 or OpenGL library.")

set(CPACK_DEBIAN_VIEWER_PACKAGE_NAME hws-viewer)
set(CPACK_DEBIAN_VIEWER_DESCRIPTION "desktop viewer for hardware recordings of HPC runs
Charts the power, energy, clocks, memory and temperatures in hws recordings
and in logs of nvidia-smi and other tools, and compares runs. It also opens
Darshan traces and perf stat logs, and exports images, data and HTML reports.")
# Loaded at run time, where dpkg-shlibdeps cannot see them: the platform plugins, and the SVG icon engine.
set(CPACK_DEBIAN_VIEWER_PACKAGE_DEPENDS "qt6-qpa-plugins, libqt6svg6")
set(CPACK_DEBIAN_VIEWER_PACKAGE_RECOMMENDS "hws-report, desktop-file-utils, hicolor-icon-theme, qt6-wayland")
