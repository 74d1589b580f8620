<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- The glob is weaker than YAML's, so the content decides between the two. -->
  <mime-type type="application/x-hws+yaml">
    <comment>hws recording</comment>
    <sub-class-of type="application/x-yaml"/>
    <sub-class-of type="application/yaml"/>
    <icon name="hws-viewer"/>
    <glob pattern="*.yaml" weight="40"/>
    <glob pattern="*.yml" weight="40"/>
    <magic priority="80">
      <match type="string" offset="0:256" value="device_identification: "/>
      <!-- PLSSVM's key may lie beyond what a desktop reads, so its first block counts too. -->
      <match type="string" offset="0:16000" value="\nhardware_sampler:\n"/>
      <match type="string" offset="0:16000" value="\nhardware_sampler:\r"/>
      <match type="string" offset="0:64" value="meta_data:">
        <match type="string" offset="0:2000" value="  PLSSVM_TARGET_PLATFORMS:"/>
      </match>
    </magic>
  </mime-type>

  <!-- Under a prefix of its own this file is asked first, and would claim all YAML without these globs. -->
  <mime-type type="application/x-yaml">
    <comment>YAML document</comment>
    <sub-class-of type="text/plain"/>
    <sub-class-of type="application/x-hws-candidate"/>
    <glob pattern="*.yaml"/>
    <glob pattern="*.yml"/>
  </mime-type>

  <!-- The name of YAML from shared-mime-info 2.3 on. -->
  <mime-type type="application/yaml">
    <sub-class-of type="text/plain"/>
    <sub-class-of type="application/x-hws-candidate"/>
  </mime-type>

  <mime-type type="text/csv">
    <sub-class-of type="text/plain"/>
    <sub-class-of type="application/x-hws-candidate"/>
  </mime-type>

  <!-- A program that lists YAML itself outranks every editor that only lists plain text. The viewer lists this second
       parent of YAML and CSV instead, which puts it under Open With, behind the editors. -->
  <mime-type type="application/x-hws-candidate">
    <comment>File that may hold a recording</comment>
  </mime-type>

  <mime-type type="application/x-hws-workspace+json">
    <comment>hws Viewer workspace</comment>
    <sub-class-of type="application/json"/>
    <icon name="hws-viewer"/>
    <glob pattern="*.hwsw"/>
  </mime-type>
</mime-info>
