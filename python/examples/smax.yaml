# The units of JaxMARL's SMAX, and one brain for all of its maps. smax.py checks these numbers against SMAX's own.
name: SMAX
rules: {tick_rate: 16, think_rate: 16, friendly_fire: false, backward_speed: 1, lose_sight: 1}
arena: {size: [32, 32]}

silhouettes:
  plain: {body: {at: [0, 0.9], size: [0.02, 1.8]}}     # so thin that, as in SMAX, nobody is in the way of a shot

# Every attack in SMAX lands at once on a target in range. Its cooldown is jittered, by 0.03 s more on average.
weapons:
  marine: {attacks: {fire: {shot: {spread: 0, range: 5}, windup: 0, recovery: 0, cooldown: 0.61, damage: 9}}}
  stalker: {attacks: {fire: {shot: {spread: 0, range: 6}, windup: 0, recovery: 0, cooldown: 1.87, damage: 13}}}
  zealot: {attacks: {fire: {shot: {spread: 0, range: 2}, windup: 0, recovery: 0, cooldown: 0.86, damage: 8}}}

creatures:
  marine:
    health: 45
    speed: 3.15
    radius: 0.375
    vision: {radius: 9, angle: 360}
    weapons: [marine]
    turn_rate: 3600                                    # they have no facing
    silhouette: plain
    bravery: 1
    brain: tactician
  stalker: {extends: marine, health: 160, speed: 4.13, radius: 0.625, vision: {radius: 10}, weapons: [stalker]}
  zealot: {extends: marine, health: 150, speed: 3.15, radius: 0.5, vision: {radius: 9}, weapons: [zealot]}

brains:
  tactician:
    extends: fighter
    doze: 0
    candidates: 4
    # All shoot at the same one: in range, near, wounded and already under fire.
    targets:
      near: {points: [[0, 1], [0.05, 0.05], [5, 0.02]]}
      close: {range: [0, 10], output: [1, 0.1]}
      wounded: {input: target_health, output: [1, 0.5]}
      under_fire: {range: [0, 3], output: [0.7, 1]}
    options:
      keep_aim:                                        # while its weapon cools down
        action: hold
        weight: 1.05
        gates: {reach_time: {max: 0}, visible: {min: 1}}
        considerations: {priority: {}}
      form_line:                                       # the foremost wait, so that all come into range together
        action: hold
        weight: 0.8
        gates: {closing: {min: 1}, reach_time: {min: 0.01}, trailing: {max: 0.6}, fruitless: {max: 3}}
        considerations: {priority: {}}
      # SMAX has no postures and no lines of fire, and a unit cannot both move and shoot in a step.
      crouch: {enabled: false}
      go_prone: {enabled: false}
      reposition: {enabled: false}
      kite: {enabled: false}
      open_fire: {enabled: false}
      shoot: {spare_allies: false}
      approach: {spare_allies: false}
      advance: {spare_allies: false}

# SMAX places the units. These lines say only where each side starts.
teams:
  allies: {spawn: [{creature: marine, at: [8, 16]}]}
  enemies: {spawn: [{creature: marine, at: [24, 16]}]}
