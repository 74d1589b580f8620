---
rank: 0
sampler_0:
  device_identification: "cray_pm_counters_device"
  time_points:
    values: [0, 1, 2]
  power:
    energy:
      unit: "J (cumulative)"
      values: [500, .nan, 700]
      timestamps_us: [1, 2, 3]
device_correlation_hints:
  gpus:
    - index: null
---
meta_data:
  hostname: "n1"
mpi:
  comm_rank: 0
events:
    time_points: [2ms]
    names: ["solve"]
hardware_sampler:
  gpu_intel_device_1:
    time_points: [2ms, 104ms]
    clock:
      throttle_reason_string:
        unit: "string"
        values: [None, a|b]
