---
device_identification: "gpu_nvidia_device_0"
start_time: "2026-03-04 10:00:00.5"
events:
  time_points:
    unit: "s"
    values: [0, 1, 1.5, 2, 2.5]
  names: ["sampling_started", "a "b"_start", "sampling_paused", "sampling_resumed", "a "b"_end"]
time_points:
  unit: "s"
  values: [0, 1.25, 3]
clock:
  clock_frequency:
    unit: "MHz"
    values: [1410, nan, 1e-05]
  throttle_reason:
    unit: "bitmask"
    values: ["1", "36", "36"]
power:
  power_usage:
    unit: "W"
    values: [100.123456789012, 250, 3]
  power_total_energy_consumed:
    unit: "J"
    values: [0, 200, 5]
  on:
    values: [true, false, tr---

device_identification: "cpu_device"
time_points: {unit: ms, values: &t [0, 1]}
memory:
  used: {unit: B, values: *t}
