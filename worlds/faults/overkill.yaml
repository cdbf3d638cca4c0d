# yaml-language-server: $schema=../world.schema.json
# To see the fault:
#   --set brains.fighter.targets.not_doomed.enabled=false
name: Overkill
description: >-
  Three archers face five rats that die of one arrow each. They must share the rats out, not all shoot
  the nearest.
time_limit: 20
arena: {size: [24, 16]}

brains:
  fighter: {extends: fighter}
creatures:
  rat: {health: 1, radius: 0.3, height: 0.8, silhouette: beast, brain: idle}

teams:
  archers:
    spawn:
      - {creature: archer, at: [4, 6.5], facing: 0}
      - {creature: archer, at: [4, 8], facing: 0}
      - {creature: archer, at: [4, 9.5], facing: 0}
  rats:
    spawn:
      - {creature: rat, at: [11, 8]}
      - {creature: rat, at: [13, 5.5]}
      - {creature: rat, at: [13, 10.5]}
      - {creature: rat, at: [14, 3]}
      - {creature: rat, at: [14, 13]}

tests:
  - name: no arrow is spent on a rat that is as good as dead
    runs: 40
    set: {time_limit: 1.5}                    # one volley
    expect:
      overkill: {max: 0.05}
      deaths: {rat: {min: 2.2}}
