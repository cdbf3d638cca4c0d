# yaml-language-server: $schema=../world.schema.json
# Brains for stealth, and stand-ins for players.
brains:
  # Does its duty, or stands where it entered, until something catches its eye or ear. Then it turns, walks over to
  # look, and goes back if it finds nothing. At the sight of an enemy it raises `alarm` and fights.
  sentry:
    extends: fighter
    doze: 0                                 # it walks and turns evenly, so that its round can be timed
    states:
      calm:
        to:
          alert: &found
            - {visible: {min: 1}}
            - {since_hurt: {max: 0.5}}
          searching: &called
            since_signal: {of: alarm, max: 0.5}
          suspicious:
            suspicion: {min: 0.25}
      suspicious:
        to:
          alert: *found
          searching: *called
          calm:
            - {suspicion: {max: 0.1}, looked: {input: since_option, of: look_round, min: 0.1, max: 0.5}}
            - {suspicion: {max: 0.1}, since_state: {min: 20}}
      alert:
        signal: alarm
        to:
          searching:
            enemies: {max: 0}
      searching:
        to:
          alert: *found
          calm:
            since_state: {min: 25}
            since_signal: {of: alarm, min: 25}
            suspicion: {max: 0.1}
    places:
      clue:
        from: [{grid: {around: suspicion, radius: 0.1, step: 0.5}}]
      near_clue:
        from: [{ring: {around: suspicion, radius: 0.5, count: 4}}, {ring: {around: suspicion, radius: 2, count: 8}}]
        gates:
          travel_time: {max: 30}
        considerations:
          from_suspicion: {range: [0, 3], output: [1, 0.5]}
          crowding: {output: [1, 0.5]}
      # Ground round the last clue that none of its side has looked at, and that no other is going to.
      nooks:
        from: [{grid: {around: suspicion, radius: 18, step: 4}}]
        commitment: 0.5
        gates:
          unseen_for: {min: 6}
          travel_time: {max: 30}
        considerations:
          unseen_for: {range: [6, 20], output: [0.3, 1]}
          from_suspicion: {range: [0, 18], output: [1, 0.4]}
          crowding: {output: [1, 0.2]}
          away: {range: [0, 30], output: [1, 0.5]}
    options:
      turn_to_look:
        action: look
        place: clue
        weight: 0.49
        states: [suspicious]
        gates:
          since_state: {max: 1.2}
      investigate:
        action: go
        place: near_clue
        weight: 0.47
        states: [suspicious]
        then: look_round
      look_round:
        action: look
        weight: 0.38
        states: [suspicious, searching]
        min_time: 3
        max_time: 3.2
      comb:
        action: go
        place: nooks
        weight: 0.42
        states: [searching]
      do_duty:
        states: [calm]
        gates:
          has_duty: {enabled: false}
      advance:
        states: [alert]

  # Does its duty unseen. It goes as far as it can without being noticed, waits, and gets out of the way of those who
  # come. After a long wait it takes more of a chance. It fights only when it is caught, or has come upon its quarry.
  sneak:
    extends: fighter
    doze: 0                                 # it goes by where the guards look from moment to moment
    states:
      careful:
        to:
          caught: &caught
            - {since_hurt: {max: 0.5}}
            - {attackers: {min: 1}}
          striking: &upon_it
            has_quarry: {min: 1}
            off_duty: {max: 7}
          bold:
            since_state: {min: 45}
            waited: {input: since_option, of: creep, min: 20}
      bold:
        to:
          caught: *caught
          striking: *upon_it
          careful:
            since_state: {min: 5}
      striking:
        to:
          careful:
            - {has_quarry: {max: 0}}
            - {off_duty: {min: 12}}
      caught:
        to:
          careful:
            since_hurt: {min: 6}
            nearest_enemy: {min: 6}
    places:
      next_step:
        from: [onward]
        commitment: 0
        gates:
          notice_risk: {max: 0.2}
        considerations:
          away: {range: [0, 24], output: [0.3, 1]}
      safe_here:
        from: [here]
        gates:
          notice_risk: {max: 0.05}
      out_of_sight:
        from:
          - ring: {radius: 2, count: 8}
          - ring: {radius: 5, count: 12}
          - ring: {radius: 9, count: 12}
          - cover: 10
        commitment: 0.2
        gates:
          travel_time: {max: 4}
        considerations:
          away: {range: [0, 10], output: [1, 0.7]}
          notice_risk: {points: [[0, 1], [0.2, 0.5], [1, 0.1], [5, 0.02]]}
    options:
      creep:
        action: go
        place: next_step
        weight: 2.7
        face: travel
        states: [careful]
      keep_still:
        action: look
        place: safe_here
        weight: 2.3
        face: target
        states: [careful]
      hide:
        action: go
        place: out_of_sight
        weight: 1.95
        face: travel
        states: [careful]
      freeze:
        action: wait
        weight: 1.65
        states: [careful]
      make_a_run:
        action: duty
        weight: 2.1
        states: [bold]

  # Stand-ins for players: `fighter`, with a human's faults. `proficiency` is the one dial, and at 1 there are none.
  novice:
    extends: fighter
    proficiency: 0.25
    targets:
      whim: {curve: power, exponent: 2}
  expert:
    extends: novice
    proficiency: 0.9
