# yaml-language-server: $schema=../world.schema.json
# Weapons that any world can name: `weapons: [sword, shield, kick]`.
weapons:
  # Blades, hafts and feet.
  sword:
    droppable: true
    parry: true
    attacks:
      slash:
        shape: {sector: {radius: 1.8, angle: 100}}
        windup: 0.3
        active: 0.1
        recovery: 0.4
        cost: {stamina: 8}
        damage: 18
        type: slashing
        knockback: 1
      thrust:
        shape: {rect: {length: 2.4, width: 0.5}}
        windup: 0.45
        recovery: 0.5
        cost: {stamina: 12}
        damage: 24
        type: piercing
        penetration: 36
        max_targets: 1
  shield:
    droppable: true
    guard: {angle: 120, stamina: 1}
  kick:
    attacks:
      kick:
        shape: {sector: {radius: 1.2, angle: 60}}
        windup: 0.25
        recovery: 0.4
        cooldown: 2
        cost: {stamina: 10}
        damage: 5
        type: blunt
        knockback: 5
        tumble: 0.3
        max_targets: 1
  dagger:
    droppable: true
    draw_time: 0.2
    attacks:
      stab:
        shape: {rect: {length: 1.3, width: 0.4}}
        windup: 0.2
        recovery: 0.3
        damage: 9
        type: piercing
        crit: {multiplier: 2, flank_bonus: 0.4}
        max_targets: 1
        noise: 0.3
  spear:
    droppable: true
    attacks:
      jab:
        shape: {rect: {length: 2.8, width: 0.4}}
        windup: 0.3
        recovery: 0.45
        cost: {stamina: 6}
        damage: 16
        type: piercing
        knockback: 1
        max_targets: 1
  javelins:
    droppable: true
    charges: 3
    attacks:
      hurl:
        shot: {spread: 3, range: 14, speed: 20}
        windup: 0.5
        recovery: 0.4
        cost: {charges: 1}
        damage: 18
        type: piercing
        effects: [{status: slow}]
  greataxe:
    droppable: true
    attacks:
      cleave:
        shape: {sector: {radius: 2, angle: 140}}
        windup: 0.5
        active: 0.1
        recovery: 0.5
        cost: {stamina: 10}
        damage: 26
        type: slashing
        knockback: 2
        effects: [{status: bleed}]
      frenzy:
        shape: {circle: {radius: 2}}
        windup: 0.35
        active: 0.5
        recovery: 0.5
        cooldown: 6
        cost: {health: 8}
        damage: 14
        type: slashing
        rehit: 0.2
  cudgel:
    droppable: true
    attacks:
      clout:
        shape: {sector: {radius: 1.4, angle: 80}}
        windup: 0.35
        recovery: 0.5
        damage: 12
        type: blunt
        knockback: 1
  pitchfork:
    droppable: true
    attacks:
      prod:
        shape: {rect: {length: 2.2, width: 0.5}}
        windup: 0.45
        recovery: 0.6
        damage: 13
        type: piercing
        max_targets: 1
  tree_trunk:
    attacks:
      swipe:
        shape: {sector: {radius: 3, angle: 160}}
        windup: 0.7
        active: 0.15
        recovery: 0.7
        damage: 24
        type: blunt
        knockback: 6
        tumble: 0.3
      smash:
        shape: {rect: {length: 3.6, width: 1.2}}
        windup: 0.9
        recovery: 0.9
        damage: 45
        type: blunt
        parryable: false
        effects: [{stun: 0.6}]

  # Hitboxes: each corner has its own damage and push. x is forward, and y to the left.
  knuckles:
    guard: {angle: 100, stamina: 1.5}
    attacks:
      jab:
        shape:
          hitbox:
            vertices:
              - {at: [0.3, -0.2], damage: 4}
              - {at: [1.3, -0.15]}
              - {at: [1.3, 0.15]}
              - {at: [0.3, 0.2], damage: 4}
        windup: 0.15
        recovery: 0.3
        damage: 7
        type: blunt
        knockback: 0.6
      hook:                                   # from right to left, and the victim goes with it
        shape:
          hitbox:
            centre: [0.3, -0.3]
            frames:
              - vertices:
                  - {at: [0.2, -0.3], damage: 6, magnitude: 1, radial: 1}
                  - {at: [0.8, -1.2], direction: 40, radial: 0.3}
                  - {at: [1.4, -0.4], direction: 60, radial: 0.3}
              - vertices:
                  - {at: [0.3, -0.1], damage: 6, magnitude: 1, radial: 1}
                  - {at: [1.4, -0.4], direction: 60, radial: 0.3}
                  - {at: [1.4, 0.4], direction: 80, radial: 0.3}
              - vertices:
                  - {at: [0.3, 0.1], damage: 6, magnitude: 1, radial: 1}
                  - {at: [1.4, 0.4], direction: 80, radial: 0.3}
                  - {at: [0.8, 1.1], damage: 8, direction: 110, radial: 0.3}
        windup: 0.35
        active: 0.15
        recovery: 0.3
        cost: {stamina: 10}
        damage: 14
        type: blunt
        knockback: 2
        tumble: 0.2
      roundhouse:                             # the tip is the sweet spot
        shape:
          hitbox:
            vertices:
              - {at: [0.3, 0], damage: 8, magnitude: 2, radial: 1}
              - {at: [1.2, -0.8], damage: 14, magnitude: 3, direction: -20, radial: 0.5}
              - {at: [2, 0]}
              - {at: [1.2, 0.8], damage: 14, magnitude: 3, direction: 20, radial: 0.5}
        windup: 0.5
        active: 0.1
        recovery: 0.45
        cost: {stamina: 20}
        damage: 22
        type: blunt
        knockback: 4
        tumble: 0.35

  # The three forms of the shapeshifter.
  sabre:
    attacks:
      cut:
        shape: {sector: {radius: 3, angle: 100}}
        windup: 0.2
        recovery: 0.2
        damage: 18
        type: slashing
        knockback: 5
        max_targets: 1
  fangs:
    attacks:
      pounce:
        shape: {rect: {length: 5, width: 1}}
        windup: 0.25
        active: 0.2
        recovery: 0.35
        lunge: 5
        damage: 22
        type: piercing
        knockback: 8
        crit: {chain: 3, flank_angle: 60}
  vapour:
    attacks:
      engulf:
        shape: {circle: {radius: 3.8}}
        windup: 0.25
        recovery: 0.25
        damage: 8
        type: cold
        knockback: 3
        crit: {inner_radius: 1.52}

  # Teeth and stone.
  jaws:
    attacks:
      bite:
        shape: {sector: {radius: 1.1, angle: 60}}
        windup: 0.2
        recovery: 0.4
        damage: 9
        type: piercing
        max_targets: 1
      hamstring:
        shape: {sector: {radius: 1.1, angle: 60}}
        windup: 0.3
        recovery: 0.4
        cooldown: 5
        damage: 8
        type: piercing
        max_targets: 1
        effects: [{status: slow}, {status: bleed}]
  heads:
    attacks:
      snap:
        shape: {sector: {radius: 2.6, angle: 270}}
        windup: 0.45
        recovery: 0.55
        damage: 14
        type: piercing
        max_targets: 3
        effects: [{status: poison}]
  claws:
    attacks:
      rake:
        shape: {sector: {radius: 1.5, angle: 120}}
        windup: 0.25
        recovery: 0.45
        damage: 16
        type: slashing
        noise: 0.2
  stone_fists:
    attacks:
      punch:
        shape: {rect: {length: 2.2, width: 0.9}}
        windup: 0.55
        recovery: 0.55
        damage: 20
        type: blunt
        knockback: 3
      quake:
        shape: {circle: {radius: 3}}
        windup: 0.9
        recovery: 0.9
        damage: 16
        type: blunt
        knockback: 4
        tumble: 0.5
        parryable: false
        crit: {inner_radius: 1.4}

  # Spells and cards.
  staff:
    droppable: true
    attacks:
      mend:
        affects: allies
        shape: {circle: {radius: 5}}
        windup: 0.6
        recovery: 0.4
        cooldown: 2
        cost: {mana: 35}
        effects: [{heal: 20}]
      recover:
        affects: self
        windup: 0.8
        recovery: 0.4
        cooldown: 4
        cost: {mana: 40}
        effects: [{heal: 15}]
      spark:
        affects: enemies
        shot: {spread: 2, range: 12, speed: 25}
        windup: 0.5
        recovery: 0.6
        cost: {mana: 8}
        damage: 9
        type: fire
  battle_cards:
    attacks:
      strike:
        shape: {sector: {radius: 1.8, angle: 90}}
        damage: 14
        type: slashing
        max_targets: 1
      defend:
        affects: self
        windup: 0.15
        recovery: 0.2
        effects: [{armour: 12, duration: 5}]
      bash:                                   # the status comes first, so the damage after it is raised
        shape: {sector: {radius: 1.6, angle: 70}}
        windup: 0.4
        type: blunt
        max_targets: 1
        effects: [{status: exposed}, {damage: 10}, {stun: 0.4}]
      finisher:
        shape: {rect: {length: 2.2, width: 0.6}}
        windup: 0.4
        damage: 12
        type: piercing
        max_targets: 1
        effects: [{damage: 20, below_health: 30%}]
      wrench:
        shape: {sector: {radius: 1.6, angle: 70}}
        damage: 8
        type: blunt
        max_targets: 1
        effects: [{disarm: true}, {drain: 25}]
  hex_cards:
    attacks:
      ember:
        affects: enemies
        shot: {spread: 1.5, range: 12, speed: 22}
        windup: 0.5
        recovery: 0.5
        damage: 6
        type: fire
        effects: [{status: burn}]
      venom:
        affects: enemies
        shot: {spread: 1.5, range: 12, speed: 22}
        windup: 0.5
        recovery: 0.5
        damage: 4
        type: poison
        effects: [{status: poison}]
      siphon:
        affects: enemies
        shot: {spread: 1.5, range: 12}
        windup: 0.6
        recovery: 0.5
        damage: 12
        type: cold
        effects: [{leech: 50%, on: self}, {drain: 20, resource: mana}]
      gust:
        affects: enemies
        shot: {spread: 1.5, range: 12}
        windup: 0.4
        recovery: 0.5
        damage: 6
        type: cold
        effects: [{push: 5}, {status: slow}]

  # Bows and guns.
  bow:
    droppable: true
    charges: 24
    attacks:
      loose:
        shot: {spread: 2, range: 24, speed: 40}
        windup: 0.7
        recovery: 0.4
        cost: {charges: 1}
        damage: 18
        type: piercing
        noise: 0.4
  rifle:
    droppable: true
    charges: 150
    attacks:
      aimed:
        shot: {spread: 2.4, spread_factor: 0.5, range: 45, suppression: 0.1}
        windup: 1.1
        recovery: 0.4
        cost: {charges: 1}
        damage: 28
        type: ballistic
        penetration: 45
        wound_chance: 0.35
        noise: 5
      snap:
        shot: {spread: 2.4, spread_factor: 1.5, range: 45, suppression: 0.1}
        windup: 0.35
        recovery: 0.4
        cost: {charges: 1}
        damage: 28
        type: ballistic
        penetration: 45
        wound_chance: 0.35
        mobility: 0.5
        noise: 5
      burst:
        shot: {spread: 2.4, spread_factor: 1.6, range: 45, rounds: 3, recoil: 0.4, suppression: 0.15}
        windup: 0.6
        recovery: 0.7
        cost: {charges: 3}
        damage: 28
        type: ballistic
        penetration: 45
        wound_chance: 0.35
        noise: 5
  shotgun:
    droppable: true
    charges: 30
    attacks:
      blast:
        shot: {spread: 7, range: 18, pellets: 8}
        windup: 0.4
        recovery: 0.7
        cost: {charges: 1}
        damage: 9
        type: ballistic
        penetration: 24
        knockback: 0.3
        wound_chance: 0.1
        mobility: 0.5
        noise: 5
  smoke_grenade:
    droppable: true
    charges: 1
    draw_time: 0
    attacks:
      throw:
        shot: {spread: 3, range: 18, speed: 14, smoke: {radius: 3, duration: 7}}
        windup: 0.4
        recovery: 0.3
        cost: {charges: 1}
        noise: 0.2
