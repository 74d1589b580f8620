# All that building needs, from conda-forge and with no root.
name: hws-viewer
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - qt6-main
  - qt6-charts
  - yaml-cpp
  - libboost-devel
  - eigen
  - fast_float
  - simdjson
  - libarchive
  - zlib
  - muparser
  - nodejs
  # For the Python package
  - pip
  - scikit-build-core
  - pybind11
  - numpy
