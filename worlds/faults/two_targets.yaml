# yaml-language-server: $schema=../world.schema.json
# To see the fault:
#   --set brains.fighter.commitment=0
#   --set brains.fighter.targets.keep_target.enabled=false
#   --set brains.fighter.targets.in_front.enabled=false
name: Two targets
description: >-
  A slow-turning archer stands between two equal targets that take turns at being the nearer. It must
  settle on one and shoot, not swing from one to the other.
time_limit: 30
arena: {size: [30, 12]}

brains:
  fighter: {extends: fighter}
creatures:
  sentry: {extends: archer, turn_rate: 40, speed: 0, bravery: 1, vision: {angle: 360}, weapons: [bow]}
  mark: {health: 50, speed: 1}

anchors:
  - &pacing
    [{walk: 0}, {time: 0.5, walk: 180}, {time: 1.5, walk: 0}, {time: 2.5, walk: 180}, {time: 3.5, walk: 0},
     {time: 4.5, walk: 180}, {time: 5.5, walk: 0}, {time: 6.5, walk: 180}, {time: 7.5, stop: true}]

teams:
  tower:
    spawn: [{creature: sentry, at: [15, 6], facing: 90}]
  marks:
    spawn:
      - {creature: mark, name: west, at: [7, 6], facing: 90, script: *pacing}
      - {creature: mark, name: east, at: [23, 6], facing: 90, script: *pacing}

tests:
  - name: it turns once, and shoots
    runs: 20
    expect:
      dither_share: {max: 0.01}
    events:
      - {always: {type: fired, attacker: sentry}, within: 3.5}
      - always: {type: death, unit: west}
      - always: {type: death, unit: east}
