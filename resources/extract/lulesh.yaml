# The figures that LULESH 2.0 prints, for --extract.
version: 1
figures:
  - name: FOM
    regex: '^FOM\s*=\s*(\S+)'
    unit: z/s
    higher_is_better: true
  - name: grind_time
    regex: '^Grind time \(us/z/c\)\s*=\s*(\S+)'
    unit: us/z/c
    higher_is_better: false
  # Every correct run of one problem gives the same two.
  - name: iterations
    regex: 'Iteration count\s*=\s*(\S+)'
  - name: final_origin_energy
    regex: 'Final Origin Energy\s*=\s*(\S+)'
  # Settings, and rounding errors that differ by large factors between correct runs.
  - name: problem_size
    regex: 'Problem size\s*=\s*(\S+)'
    test: false
  - name: elements
    regex: '^Total number of elements:\s*(\S+)'
    test: false
  - name: threads
    regex: '^Num threads:\s*(\S+)'
    test: false
  - name: max_abs_diff
    regex: 'MaxAbsDiff\s*=\s*(\S+)'
    test: false
  - name: total_abs_diff
    regex: 'TotalAbsDiff\s*=\s*(\S+)'
    test: false
  - name: max_rel_diff
    regex: 'MaxRelDiff\s*=\s*(\S+)'
    test: false
