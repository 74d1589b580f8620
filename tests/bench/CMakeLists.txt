# The generator and the baselines of scripts/bench. They link nothing of the product, and no Qt.
foreach(program IN ITEMS make_recording baseline)
    string(REPLACE _ - target bench_${program})
    add_executable(${target} ${program}.cpp)
    hws_configure_target(${target})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
endforeach()
target_link_libraries(bench-baseline PRIVATE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
