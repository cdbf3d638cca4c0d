# Five thugs pack a corridor. Those behind hang back, so that the first has room to swing.
name: Corridor lock
time_limit: 40
arena:
  size: [30, 12]
  walls: [[9, 0, 21, 5.35], [9, 6.65, 21, 12]]   # a corridor 1.3 m wide
creatures:
  doorman: {health: 80, weight: 50, brain: idle}
teams:
  mob:
    spawn: [{creature: thug, count: 5, at: [5, 6], scatter: 2, facing: 0}]
  house:
    spawn: [{creature: doorman, at: [15, 6], facing: 180}]
tests:
  - name: those behind leave the first room to swing
    runs: 40
    max_runs: 160
    expect:
      win_rate: {mob: {min: 90%}}
