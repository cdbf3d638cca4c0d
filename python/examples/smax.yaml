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
    places:
      out_of_range:
        from: [{ring: {radius: 3, count: 8}}]
        gates: {ground_gained: {min: 1}}
        considerations:
          ground_gained: {range: [0, 3], output: [0.1, 1]}
    options:
      crouch: {enabled: false}
      go_prone: {enabled: false}
      reposition: {enabled: false}
      kite: {enabled: false}
      shoot: {spare_allies: false}
      open_fire: {spare_allies: false}
      approach: {spare_allies: false}
      advance: {spare_allies: false}
      keep_aim:
        action: hold
        weight: 1.05
        gates: {reach_time: {max: 0}, visible: {min: 1}}
        considerations: {priority: {}}
      form_line:
        action: hold
        weight: 0
        gates: {closing: {min: -100}, reach_time: {min: 0.01}, trailing: {max: 0.5}, fruitless: {max: 3}, since_hurt: {min: 100}}
        considerations: {priority: {}}
      fall_back:
        action: go
        place: out_of_range
        weight: 0
        urgent: true
        spare_allies: false
        gates: {health: {max: 0.6}, since_hurt: {max: 0.5}, allies: {min: 1}}

# SMAX places the units. These lines say only where each side starts.
teams:
  allies: {spawn: [{creature: marine, at: [8, 16]}]}
  enemies: {spawn: [{creature: marine, at: [24, 16]}]}
