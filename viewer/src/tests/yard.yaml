# A small world whose battle depends on no built-in tactic.
name: Yard
time_limit: 8

arena:
  size: [24, 14]
  obstacles:
    - {at: [17, 11], size: [1, 4]}

weapons:
  club:
    attacks:
      swing: {shape: {sector: {radius: 2, angle: 90}}, windup: 0.2, damage: 30, knockback: 0.5, crit: {chance: 0}}
  sling:
    attacks:
      stone: {shot: {spread: 0.1, range: 20}, windup: 0.2, damage: 5}

brains:
  simple:
    options:
      strike: {weight: 0.5}
      rest:
        action: wait
        considerations:
          health: {output: [1, 0]}   # the more it is hurt, the more it rests

creatures:
  brute:
    health: 80   # enough for a while
    parry: true
    vision: {radius: 20, angle: 100}
    brain: simple
    weapons: [club]
  slinger: {brain: idle, weapons: [sling, club]}
  post: {health: 80, brain: idle}

teams:
  home:
    color: "#2060ff"
    spawn:
      - {creature: brute, name: hero, at: [6, 7], facing: 0}
      - {creature: slinger, name: scout, at: [4, 3], facing: 0, script: [{time: 0.1, attack: stone, target: mark}]}
  away:
    color: "#ff8000"
    spawn:
      - {creature: post, name: mark, at: [12, 7], facing: 180}
      - {creature: post, name: lurker, at: [20, 12], facing: 0}
