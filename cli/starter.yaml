# Two knights against four goblins. Change a number, save, and watch the viewer reload.
# Lengths are metres, times seconds and angles degrees. `skirmish schema --markdown` lists every key.
name: First fight

arena:
  size: [30, 20]                            # [0, 0] is the lower left corner
  obstacles:
    - {at: [15, 15], size: [1, 5]}          # a wall; `at` is its centre
    - {at: [15, 4], size: [3, 1], height: 1}  # low cover, which can be seen and shot over

weapons:
  longsword:
    parry: true
    attacks:
      swing:
        shape: {sector: {radius: 1.9, angle: 110}}    # or a circle or a rect
        windup: 0.35                        # the time in which it can be seen coming
        recovery: 0.45
        cost: {stamina: 10}
        damage: 20
        knockback: 2
  shiv:
    attacks:
      stab: {shape: {rect: {length: 1.4, width: 0.4}}, windup: 0.25, damage: 14}
  sling:
    attacks:
      stone: {shot: {spread: 4, range: 14}, windup: 0.8, recovery: 0.7, damage: 8}

creatures:                                  # whatever is left out has a default
  knight:
    health: 120
    weight: 2                               # halves knockback
    bravery: 0.9                            # 0 runs early, 1 never runs
    weapons: [longsword]
  goblin:
    health: 75
    speed: 4.2
    radius: 0.35
    bravery: 0.7
    vision: {radius: 18, angle: 150}
    weapons: [shiv]
  slinger:
    extends: goblin                         # a goblin, but for what follows
    weapons: [sling, shiv]
    brain: wary

brains:
  wary:
    extends: fighter                        # the built-in brain; `skirmish check --print` shows all of it
    options:
      disengage: {weight: 1.5}              # quicker to run

teams:
  knights:
    spawn:
      - {creature: knight, count: 2, at: [8, 10], scatter: 1.5}
  goblins:
    spawn:
      - {creature: goblin, count: 3, at: [21, 10], scatter: 2}
      - {creature: slinger, at: [24, 8]}

tests:                                      # run them with `skirmish test`
  - name: the fight ends by itself
    runs: 100
    expect:
      timeout_rate: {max: 10%}
