# yaml-language-server: $schema=../world.schema.json
# The built-in brains. Extend one and override, add or switch off (`enabled: false`) anything by name.
# An option's weight is the most that it can score, so the weights are the order of urgency.
brains:
  # Perceives, but never moves or turns.
  idle:
    options: {}

  # The baseline: keep a target that is in reach or take the nearest, close in, and use the usable attack
  # with the most damage.
  charger:
    commitment: 0
    candidates: 1
    targets:
      nearest: {input: distance, points: [[0, 1], [10, 0.5], [1000, 0.3]]}
      keep_in_reach: {input: kept_in_reach, output: [0.25, 1]}
      visible: {output: [0.5, 1]}
    options:
      attack: {choose: strongest, anticipate: false, spare_allies: false}
      approach: {weight: 0.5, spare_allies: false}
      advance:
        weight: 0.1
        spare_allies: false
        gates:
          in_combat: {min: 1}

  # Every tactic.
  fighter:
    reports: true
    doze: 0.4
    targets:
      near: {input: reach_time, points: [[0, 1], [0.5, 0.6], [1.5, 0.3], [5, 0.1], [30, 0.02]]}
      fresh: {input: staleness, points: [[0, 1], [0.3, 0.5], [10, 0.1]]}
      keep_target: {input: is_current, output: [0.95, 1]}
      weak: {input: kill_time, points: [[0, 1], [1, 0.8], [3, 0.78], [9, 0.35], [30, 0.15]]}
      in_front: {input: turn_time, range: [0, 2], output: [1, 0.25]}
      close: {input: distance, range: [0, 21], output: [1, 0.4]}
      not_crowded: {input: engaged, points: [[1, 1], [2, 0.5], [4, 0.2]]}
      not_doomed: {input: doomed, range: [0.75, 1], output: [1, 0.2]}
      under_fire: {input: shooters, range: [0, 1], output: [0.7, 1]}
      dangerous: {input: threat, points: [[0, 0.5], [1, 0.8], [3, 1]]}
      still_fighting: {input: target_running, output: [1, 0.4]}
      called_out: {output: [0.5, 1]}
      can_be_hurt: {input: kill_time, range: [100, 1000], output: [1, 0.05]}
      can_be_reached: {input: unreachable, output: [1, 0.01]}
      dutiful: {input: concern}

    # Where to stand. Any brain that has no query of one of these names uses the one here.
    places:
      # Round the target: clear of allies' swings and shots, behind it, and not far to walk.
      flank:
        from: [{ring: {around: target, reach: 0.85, count: 12}}]
        commitment: 0.15
        gates:
          open_ground: {min: 1}
        considerations:
          crowding: {output: [1, 0.3]}
          in_allys_fire: {output: [1, 0.5]}
          behind: {input: flank_angle, points: [[30, 0.6], [115, 0.86], [130, 1]]}
          arc: {points: [[0, 1], [30, 0.97], [120, 0.76], [180, 0.68]]}

      # Right behind something that it can shoot over, whether or not the enemy is in range yet.
      take_cover:
        from: [{cover: 14}]
        commitment: 0.3
        gates:
          crowding: {max: 0.4}
          ground_gained: {max: 8}
          distance: {min: 6}
          cover: {min: 0.4}
          overlooks: {min: 1}
          travel_time: {max: 5}
          travel_risk: {max: 1}
        considerations:
          away: {range: [0, 14], output: [1, 0.3]}
          cover: {range: [0.4, 0.8], output: [0.5, 1]}

      # A few steps to where nothing is in its line of fire.
      reposition:
        from:
          - ring: {radius: 1.5, count: 8}
          - ring: {radius: 3, count: 8}
          - ring: {radius: 5, count: 8}
          - ring: {radius: 7.5, count: 8}
        commitment: 0.3
        gates:
          line_of_fire: {min: 1}
          travel_time: {max: 3}
        considerations:
          away: {range: [0, 8], output: [1, 0.3]}
          keeps_its_distance: {input: ground_gained, points: [[-8, 0.5], [-1, 1], [8, 0.7]]}

      # Away from enemies, without passing one or running into a corner.
      kite:
        from:
          - ring: {radius: 9, count: 12}
          - ring: {radius: 4, count: 8}
        commitment: 0.2
        gates:
          ground_gained: {min: 0.5}
          travel_time: {max: 6}
        considerations:
          ground_gained: {range: [0, 9], output: [0.3, 1]}
          clearance: {curve: power, exponent: 3, output: [0.1, 1]}
          way_out: {output: [0.3, 1]}

      # The same, and out of sight. It stops once it is well clear.
      disengage:
        from:
          - here
          - ring: {radius: 9, count: 12}
          - ring: {radius: 4, count: 8}
          - cover: 12
        commitment: 0.15
        gates:
          travel_time: {max: 8}
        considerations:
          nearest_enemy: {points: [[0, 0.02], [8, 0.5], [16, 1]]}
          clearance: {output: [0.05, 1]}
          company: {input: nearest_ally, range: [3, 10], output: [1, 0.9]}
          exposure: {points: [[0, 1], [1, 0.35], [4, 0.2]]}
          way_out: {output: [0.3, 1]}

      # With the target between itself and a pit.
      shove:
        from: [{ring: {around: target, reach: 0.85, count: 16}}]
        gates:
          pit_pushes: {max: 100}
          open_ground: {min: 1}
        considerations:
          pit_pushes: {points: [[1, 1], [2, 0.6], [8, 0.1]]}
          arc: {range: [0, 180], output: [1, 0.85]}

      # On the side where the target's armour is thin, by a way that it can't hit.
      weak_side:
        from:
          - ring: {around: target, reach: 0.65, range: 0.2, count: 12}
          - ring: {around: target, reach: 0.65, range: 0.4, count: 12}
        commitment: 0.25
        gates:
          overlooks: {min: 1}
          bite: {min: 0.55}
          travel_time: {max: 60}
        considerations:
          crowding: {output: [1, 0.5]}
          flank_angle: {range: [90, 180], output: [0.4, 1]}
          travel_risk: {range: [0, 1.5], output: [1, 0.05]}
          travel_time: {range: [0, 30], output: [1, 0.4]}

      # Just out of the target's reach, with room to give more ground. Beside a pit, if there is one.
      lure:
        from:
          - ring: {radius: 2, count: 12}
          - ring: {radius: 5, count: 8}
        commitment: 0.1
        gates:
          margin: {min: 0.8}
        considerations:
          margin: {points: [[0.8, 0.6], [2.5, 1], [4, 1], [9, 0.4]]}
          clearance: {output: [0.1, 1]}
          nearest_pit: {points: [[0.5, 1], [4, 0.6], [15, 0.3]]}
          way_out: {output: [0.4, 1]}

      # Across a pit from the target, which then has to walk along the edge.
      brink:
        from:
          - ring: {radius: 2.5, count: 12}
          - ring: {radius: 6, count: 12}
        commitment: 0.15
        gates:
          margin: {min: 1}
        considerations:
          nearest_pit: {points: [[1, 1], [4, 0.5], [25, 0.05]]}
          clearance: {output: [0.05, 1]}
          margin: {points: [[1, 0.6], [4, 1]]}
          across: {input: open_ground, output: [1, 0.7]}

      # Just behind a door, where few can come at it at once.
      doorway:
        from: [chokes]
        commitment: 0.2
        gates:
          away: {max: 15}
          ground_gained: {min: -1}
          crowding: {max: 0.7}
          frontage: {max: 2}
        considerations:
          away: {range: [0, 15], output: [1, 0.6]}
          room_to_fight: {input: way_out, curve: power, exponent: 0.3, output: [0.3, 1]}
          nearest_enemy: {range: [0, 25], output: [0.3, 1]}

      # Where no enemy can hit it.
      shelter:
        from: [{cover: 15}, {ring: {radius: 8, count: 12}}]
        gates:
          danger: {max: 0}
          travel_time: {max: 8}
        considerations:
          away: {range: [0, 15], output: [1, 0.3]}

      # The nearest ground that no blast covers.
      safe_ground:
        from:
          - ring: {radius: 1.2, count: 12}
          - ring: {radius: 2.5, count: 12}
          - ring: {radius: 4, count: 12}
          - ring: {radius: 6, count: 12}
          - ring: {radius: 10, count: 12}
        commitment: 0.2
        gates:
          blast: {max: 0}
          travel_time: {max: 6}
        considerations:
          travel_time: {range: [0, 6], output: [1, 0.1]}
          crowding: {output: [1, 0.9]}
          clearance: {output: [0.7, 1]}

      # Where the enemy started, and then wherever nobody has looked for longest.
      search:
        from: [starts, {unseen: 8}]
        commitment: 0.5
        gates:
          unseen_for: {min: 2}
          travel_time: {max: 999}
        considerations:
          enemy_start: {range: [0, 0.1], output: [1, 0.05]}
          unseen_for: {range: [2, 120], output: [0.002, 1]}
          away: {points: [[0, 1], [10, 0.6], [50, 0.2], [500, 0.1]]}

    options:
      # Meeting a blow.
      leave_blast:
        action: step_out
        weight: 3.1
        urgent: true
        gates:
          in_blast: {min: 0.001}
      parry:
        weight: 3
        urgent: true
        gates:
          impact_in: {max: 0.3}
      await_blow:
        action: parry
        weight: 2.8
        urgent: true
        gates:
          impact_in: {max: 0.7}
          can_preempt: {max: 0}
      guard:
        weight: 2.7
        doze: 0
        urgent: true
        gates:
          impact_in: {max: 0.6}
          can_preempt: {max: 0}
      slip:
        weight: 2.65
        urgent: true
        gates:
          impact_in: {max: 1}
          can_preempt: {max: 0}
          rooted_for: {max: 0.3}
      dodge:
        weight: 2.6
        urgent: true
        gates:
          impact_in: {max: 0.4}
          can_preempt: {max: 0}

      press:
        action: strike
        weight: 2.75
        weave: true
        gates:
          held_off: {input: in_vain, of: slip, min: 8}   # by an enemy who only feints
          since_hurt: {min: 5}
          gap: {max: 2}
          bite: {min: 0.35}
        considerations:
          priority: {}
      pull_blow:
        weight: 2.5
        urgent: true
        gates:
          will_miss: {min: 1}
          in_vain: {of: pull_blow, max: 2}    # or it and one who slips every swing would go on for ever

      # Leaving the fight.
      disengage:
        weight: 2.4
        gates:
          bravery: {max: 0.999}
          enemies: {min: 1}
          fear: {min: 1}
          cornered: {max: 0}
        considerations:
          fear: {curve: logistic, range: [1, 2], steepness: 8}
          health: {range: [0.2, 0.8], output: [1, 0]}
      keep_running:
        action: disengage
        weight: 2.2
        gates:
          routed: {min: 1}
          cornered: {max: 0}
      flee_unarmed:
        action: disengage
        weight: 0.9
        gates:
          armed: {max: 0}
          bravery: {max: 0.999}
          since_hurt: {max: 5}

      # Looking after itself and others.
      heal:
        weight: 2
        gates:
          target_health: {max: 0.8}
        considerations:
          need: {input: target_health, range: [0.3, 0.8], output: [1, 0.4]}
          distance: {range: [5, 25], output: [1, 0.5]}
      buff:
        weight: 1.55
        gates:
          enemies: {min: 1}
          nearest_enemy: {max: 14}
          fruitless: {max: 30}
      draw_off:
        action: taunt
        weight: 1.95
        gates:
          taunt_gain: {min: 0.25}
      switch_form:
        weight: 1.9
        gates:
          band: {max: 0}                      # sooner, and the enemies have moved by the time it strikes
          form_gain: {min: 1.25}
        considerations:
          priority: {}
      call_out:
        weight: 0                             # it has won no fight that was tried; 1.8 turns it on
        gates:
          called_out: {max: 0}
          weak_plate: {min: 0.5}
          allies: {min: 1}
      loot:
        weight: 1.7
        gates:
          in_combat: {min: 1}
          loot_gain: {min: 1.3}
        considerations:
          loot_gain: {range: [1, 4], output: [0.3, 1]}
          loot_distance: {range: [1, 12], output: [1, 0.5]}
          attackers: {range: [0, 2], output: [1, 0.4]}
          at_risk: {range: [0.2, 0.6], output: [1, 0.2]}
      swap_plate:
        weight: 1.6
        gates:
          worst_plate: {max: 0.3}
          under_fire: {max: 0}
          nearest_enemy: {min: 8}
      throw_smoke:
        weight: 1.6
        slots: 1
        signal: smoke
        gates:
          target_ranged: {min: 1}
          since_hurt: {max: 1000}
          distance: {min: 7}
          reach_time: {min: 0.5}              # smoke blinds both ways, so only when it cannot shoot back
          shooters: {max: 0}
          under_fire: {min: 1}
        considerations:
          none_in_the_air: {input: since_signal, of: smoke, curve: step, range: [0, 5]}
      brace:
        weight: 1.5
        gates:
          attackers: {min: 1}
        considerations:
          incoming: {range: [0, 0.2], output: [0.5, 1]}
      play_for_time:
        action: brace
        weight: 0.85
        gates:
          can_attack: {max: 0}
          enemies: {min: 1}

      # Pits.
      kick_into_pit:
        action: shove
        weight: 1.8
        gates:
          band: {max: 0}
          pit_pushes: {max: 1}
      drive_to_pit:
        action: shove
        weight: 0                             # blows kill as soon; 1.25 turns it on
        gates:
          band: {max: 1}
          focus: {min: 1}
          attackers: {max: 0}
          contact_time: {min: 0.4}
          pit_pushes: {max: 3}
        considerations:
          priority: {}

      stalk_to_pit:
        action: shove
        weight: 1.45
        doze: 0
        gates:
          pit_distance: {max: 8}
          kill_time: {min: 30}
          faced: {max: 0}
          pit_pushes: {max: 3.5}
        considerations:
          priority: {}
      lure_to_pit:
        action: go
        place: brink
        doze: 0                               # the moment for a kick soon passes
        weight: 1.2
        min_time: 1
        cooldown: 1
        gates:
          pit_distance: {max: 25}
          kill_time: {min: 30}
          target_ranged: {max: 0}
          speed_ratio: {min: 1}
          closing: {min: 0.5, stay: {min: -100}}
          fruitless: {max: 30}
        considerations:
          priority: {}
      wait_at_pit:
        action: hold
        weight: 1.02
        min_time: 0.8
        gates:
          pit_distance: {max: 25}
          lured: {input: since_option, of: lure_to_pit, max: 5}
        considerations:
          priority: {}

      # Shooting.
      aim_blast:
        action: blast
        weight: 1.9
        gates:
          blast_share: {min: 0.01}
        considerations:
          priority: {output: [0.85, 1]}
          blast_catch: {points: [[1, 0.66], [2, 0.82], [3, 0.92], [6, 1]]}
          blast_share: {range: [0.3, 0.55], output: [0.4, 1]}
      kite:
        weight: 1.5
        gates:
          has_shot: {min: 1}
          target_ranged: {max: 0}
          speed_ratio: {min: 1.1}
          shot_margin: {max: 1.3, stay: {max: 2.3}}   # it runs until there is time to turn and shoot
        considerations:
          shot_margin: {range: [0.3, 1.3], output: [1, 0.6]}   # the shot's recovery needs time too
          pays: {input: fruitless, curve: step, range: [0, 20], output: [1, 0]}
      take_cover:
        weight: 1.45
        cooldown: 3                           # one step away would open its gates again
        gates:
          target_ranged: {min: 1}
          distance: {min: 12}                 # any nearer, and the walk loses more shots than the cover saves
          staleness: {max: 1, stay: {max: 6}}
          reach_time: {max: 5}
          cover: {max: 1}
          cover_time: {max: 5}
        considerations:
          priority: {}
          can_hurt: {input: bite, curve: step, midpoint: 0.3}
          pays: {input: fruitless, curve: step, range: [0, 30], output: [1, 0]}
      go_prone:
        weight: 1.35
        gates:
          target_ranged: {min: 1}
          nearest_enemy: {min: 12}
        considerations:
          priority: {}
      crouch:
        weight: 1.3
        gates:
          target_ranged: {min: 1}
          nearest_enemy: {min: 7}
        considerations:
          priority: {}
      shoot:
        weight: 1.1
        considerations:
          priority: {}
          shot_share: {range: [0.3, 0.55], output: [0.2, 1]}
          hit_chance: {range: [0.05, 0.25], output: [0.25, 1]}
      suppress:
        weight: 1.8
        gates:
          target_ranged: {min: 1}
          staleness: {max: 2}
          allies: {min: 1}
          charges: {min: 0.4}
          hit_chance: {max: 0.2}
        considerations:
          priority: {}
          assaulting: {output: [0.35, 1]}     # above all while others cross the open
      blind_fire:
        weight: 0.7
        gates:
          visible: {max: 0}
          distance: {max: 20}
          concealment: {min: 2}
          staleness: {max: 3}
          charges: {min: 0.3}
      open_fire:
        weight: 0.67
        gates:
          reach_time: {min: 0.01, max: 1.2}
          shot_windup: {max: 0.15}            # a longer one would slow its walk
        considerations:
          priority: {}
      overwatch:
        weight: 0.68
        gates:
          closing: {min: 1}
          reach_time: {min: 0.01, max: 1.2}
        considerations:
          trailing: {curve: step, range: [0, 1], output: [1, 0]}
          saves_time: {input: shot_windup, curve: step, midpoint: 0.1}
      watch_corner:
        action: overwatch
        weight: 0.55
        gates:
          visible: {max: 0}
          staleness: {min: 0.01, max: 3}
          reach_time: {max: 0}
          distance: {min: 6}
      reposition:
        weight: 0.65
        gates:
          reach_time: {max: 0}
          band: {min: 2}
          hit_chance: {max: 0}
        considerations:
          priority: {}

      hold_cover:
        action: hold
        weight: 0.66
        gates:
          has_shot: {min: 1}
          target_ranged: {min: 1}
          closing: {min: 0.5}
          fruitless: {max: 15}
          cover: {min: 0.5}
      shelter:
        action: go
        place: shelter
        weight: 0.44
        gates:
          unreachable: {min: 1}
          in_danger: {min: 0.1, stay: {min: 0}}

      # Against armour: one draws the enemy, and the others go round.
      outflank:
        action: go
        place: weak_side
        weight: 1.48
        caution: 2
        gates:
          gap: {min: 2, stay: {min: 1}}       # any nearer, and the enemy turns as fast as it can circle
          visible: {min: 1, stay: {min: 0}}   # a wall in the way is no armour
          bite: {max: 0.35, stay: {max: 0.9}}
          kill_time: {max: 100}
        considerations:
          priority: {}
      lure:
        action: go
        place: lure
        weight: 1.75
        face: target
        gates:
          bite: {max: 0.35}
          target_ranged: {max: 0}
          faced: {min: 1}
          contact_time: {max: 1.4, stay: {max: 1.8}}
          allies: {min: 1}

      # Against numbers: hold a door.
      take_door:
        action: go
        place: doorway
        weight: 1.46
        face: travel
        gates:
          outnumbered: {min: 1.6, stay: {min: 0}}
          target_ranged: {max: 0}
          has_shot: {max: 0}
          fruitless: {max: 20}
          has_goal: {max: 0}
          gap: {min: 1.5, stay: {min: -10}}
      hold_door:
        action: receive
        weight: 1.63
        gates:
          at_choke: {min: 1}
          outnumbered: {min: 1.1}
          target_ranged: {max: 0}
          fruitless: {max: 20}
          has_goal: {max: 0}
        considerations:
          priority: {}

      # Melee.
      circle:
        weight: 1.3
        gates:
          priority: {min: 1}
          gap: {max: 3}
          fruitless: {max: 3}
          at_choke: {max: 0}
      flank:
        weight: 1.2
        gates:
          priority: {min: 0.85}
          band: {max: 1}
          engaged: {input: focus, min: 1}
          faces_me: {max: 1}
          gap: {min: -10}
          has_shot: {max: 0}
          kill_time: {min: 5}                 # the walk must have time to pay
          flank_gain: {min: 0.15, stay: {min: 0.05}}
        considerations:
          priority: {curve: power, exponent: 1.5}
          drawn_by_another: {input: faced, output: [1, 0]}
          has_room: {input: rank, output: [1, 0]}
      clear_line:
        action: flank
        weight: 1.18
        gates:
          shooters: {min: 1}
          gap: {max: 3}
          closing: {max: 0.5}
          contact_time: {min: 0.5}
          flank_gain: {min: 0.15, stay: {min: 0.03}}
        considerations:
          priority: {}
          has_room: {input: rank, output: [1, 0]}
      strike:
        weight: 1
        weave: true
        gates:
          gap: {max: 4}
        considerations:
          priority: {curve: power, exponent: 1.5}
          has_room: {input: rank, output: [1, 0]}
          bite: {curve: step, midpoint: 0.02}
      give_way:
        weight: 0.72
        gates:
          rank: {min: 1}
        considerations:
          priority: {}
      find_room:
        action: flank
        weight: 0.7
        gates:
          gap: {max: 2.5}
          can_attack: {min: 1}
          flank_gain: {min: 0.03}
        considerations:
          priority: {}
          has_room: {input: rank, output: [1, 0]}
      make_room:
        action: step_back
        weight: 0.6
        cooldown: 1
        gates:
          gap: {max: 2.5}
          engaged: {min: 1}
          hampered: {min: 1}
        considerations:
          priority: {}
      dash_in:
        weight: 1.05
        gates:
          gap: {min: 1}
          has_shot: {max: 0}
          out_of_reach: {input: evasive, min: 1}
          target_ranged: {min: 1}             # against a blade, the dash is better kept for a dodge
          band: {max: 1}
        considerations:
          priority: {}
          has_room: {input: rank, output: [1, 0]}
      step_back:
        weight: 0.6
        gates:
          gap: {max: 2}
          can_attack: {max: 0}
          armed: {min: 1}
      evade:
        action: kite
        weight: 0.6
        gates:
          armed: {max: 0}
        considerations:                       # against `stand_off`, it starts at 2.5 s and stops at 5.7 s
          contact_time: {range: [2, 6], output: [1, 0.7]}
      stand_off:
        action: wait
        weight: 0.5
        gates:
          armed: {max: 0}
          enemies: {min: 1}

      # Getting there.
      wait_for_allies:
        action: hold
        weight: 0.58
        cooldown: 2.5
        gates:
          gap: {min: 5}
          target_ranged: {max: 0}
          closing: {min: 1}
          lead: {min: 1}
        considerations:
          priority: {}
      approach:
        weight: 0.5
        gates:
          visible: {min: 1}
          armed: {min: 1}
        considerations:
          priority: {}
      search:
        action: approach
        weight: 0.45
        gates:
          visible: {max: 0}
          armed: {min: 1}
        considerations:
          priority: {}
      batter_door:
        action: break_door
        weight: 0.62
        gates:
          door_gain: {min: 1, stay: {min: 0.01}}
      keep_going:                             # one who can't fight has nothing to wait for
        action: duty
        weight: 0.52
        gates:
          has_duty: {min: 1}
          armed: {max: 0}
      lie_low:
        action: wait
        weight: 0.4
        gates:
          has_duty: {min: 1}
          sheltered: {input: since_option, of: shelter, max: 8}
      do_duty:
        action: duty
        weight: 0.3
        gates:
          has_duty: {min: 1}
      advance:
        weight: 0.1
        gates:
          in_combat: {min: 1}
          armed: {min: 1}
          enemies: {max: 0}
      wait: {weight: 0.01}
