# A soldier looks where it has not yet looked, and so finds the side room. A tour takes about 35 s.
name: Search misses a room
time_limit: 90
rules: {stalemate_time: 90}
arena:
  map:
    cell: 2
    grid: |
      ####################
      #..................#
      #..................#
      #.A.....B..........#
      #..................#
      #..................#
      #..................#
      #..................#
      ###############.####
      #############C..####
      ####################
creatures:
  mark: {health: 15, brain: idle}
teams:
  watch:
    spawn: [{creature: soldier, at: A, facing: 0}]
  hiders:
    spawn: [{creature: mark, at: B}, {creature: mark, at: C}]
tests:
  - name: it looks in the side room too
    runs: 40
    max_runs: 80
    expect:
      timeout_rate: {max: 15%}
