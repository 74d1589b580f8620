<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>hws.viewer.app</id>
  <!-- AppStream requires a permissive licence here. It covers this file alone. -->
  <metadata_license>CC0-1.0</metadata_license>
  <name>hws Viewer</name>
  <summary>Chart and compare the power, clocks and memory of HPC runs</summary>
  <description>
    <p>
      Opens recordings of the hws hardware sampling library and charts every metric of every CPU, GPU and rank. It
      compares the time and energy of runs phase by phase, and points at outlying devices and at throttling.
    </p>
    <p>
      It also reads Darshan DXT traces, perf stat logs and pipeline profiles, and exports images, data and an offline
      HTML report.
    </p>
  </description>
  <launchable type="desktop-id">hws-viewer.desktop</launchable>
  <provides>
    <binary>hws-viewer</binary>
    <mediatype>application/x-hws+yaml</mediatype>
    <mediatype>application/x-hws-workspace+json</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
