# yaml-language-server: $schema=world.schema.json
name: Ruins
description: A patrol meets an ogre and its hangers-on among broken walls. Either side can win.
time_limit: 120

arena:
  size: [40, 28]
  obstacles:                                # `at` is always a centre
    - {at: [20, 4], size: [1, 8]}           # no height: a wall that blocks sight
    - {at: [20, 24], size: [1, 8]}
    - {at: [26, 14], size: [1.5, 1.5]}
    - {at: [31, 21], size: [5, 1]}
    - {at: [9, 7], size: [5, 1]}
    - {at: [12, 18], size: [1, 3], height: 1.0}

# These creatures are from the library, and all have the built-in brain, `fighter`.
teams:
  patrol:
    spawn:                                  # units are named soldier-1, soldier-2, ...
      - {creature: soldier, count: 3, at: [10, 13], scatter: 2, facing: 0}
      - {creature: archer, at: [6, 17], facing: 0}
  warband:
    spawn:
      - {creature: ogre, at: [30, 14], facing: 180}
      - {creature: coward, count: 6, at: [33, 12], scatter: 2, facing: 180}

tests:
  - name: the fight ends by itself, and either side can win
    runs: 200
    expect:
      timeout_rate: {max: 2%}
      win_rate: {patrol: {min: 35%, max: 65%}}
