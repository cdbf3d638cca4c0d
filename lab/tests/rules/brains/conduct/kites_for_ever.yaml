# An archer that gets no time to shoot stops backing away, so that the fight ends.
name: Kites for ever
time_limit: 120
arena: {size: [60, 60]}
teams:
  bows:
    spawn: [{creature: archer, at: [27, 30], scatter: 0.5, facing: 0}]
  swords:
    spawn: [{creature: soldier, at: [33, 30], scatter: 0.5, facing: 180}]
tests:
  - name: one of the two changes its plan, and the fight ends
    runs: 30
    max_runs: 60
    expect:
      timeout_rate: {max: 25%}
