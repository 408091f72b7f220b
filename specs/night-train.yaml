playspec: 1
name: Night Train
about: |
  A deduction game. Each of you is one of twelve passengers, and the rest are asleep in their berths.
  Work out a rival's coat and luggage, and unmask them. Guess wrong, and you leave the train yourself.
  An unmasking scores 2, and being aboard at the end scores 3.
players: 2..6

options:
  stations: {default: 10, range: 1..100, about: Turns for each player.}

cards:
  passenger:
    each: {coat: [grey, green, purple], luggage: [trunk, hatbox, violin, birdcage]}
    name: "{coat}_{luggage}"
    look: {colour: "{coat}", title: "{luggage}"}

zones:
  berths: {visible: nobody}
  identity: {per: player, visible: owner}
  platform: {visible: everyone}

vars:
  unmasked: {per: player, start: 0}
  can_swap: {per: player, start: true}
  turns: {per: player, start: 0, shown: false}

formulas:
  aboard: players where not it.out
  coats: distinct(cards.coat)

actions:
  peek:
    about: Look at a sleeping passenger. Nobody else sees who it is.
    choose:
      sleeper: berths
    do: reveal sleeper to player
  ask:
    about: Ask a rival about a coat. Everybody hears the answer.
    choose:
      rival: aboard - player
      colour: coats
    do: reveal whether it.coat == colour of rival.identity
  swap:
    about: Once in the game, change places with a sleeping passenger.
    when: can_swap
    choose:
      sleeper: berths
    do:
      - move identity to berths
      - move sleeper to identity
      - set can_swap to false
  unmask:
    about: Name a rival's coat and luggage. One of you leaves the train.
    choose:
      rival: aboard - player
      colour: coats
      bag: distinct(cards.luggage)
    do:
      - reveal whether it.coat == colour and it.luggage == bag of rival.identity
      - if any(rival.identity, it.coat == colour and it.luggage == bag):
          - add 1 to unmasked
          - do rival.leave
      - else: do leave

steps:
  leave:
    - move identity to platform
    - set out to true

setup:
  - move cards to berths
  - shuffle berths
  - deal 1 from berths to identity

turn:
  - choose peek, ask, swap, unmask
  - add 1 to turns
  - if count(aboard) == 1: end game because one passenger is left
  - if all(aboard, it.turns == stations): end game because the train has arrived
  - if all(aboard, it.turns == turns):
      say: "Station {turns} of {stations} is passed."

score: 2 * unmasked + (0 if out else 3)

examples:
  A right guess puts the rival out, and their turn is skipped:
    players: 3
    given: {identity 2: [purple_violin]}
    play: unmask 2 purple violin
    refuse: [ask 2 grey]
    expect: [seat(2).out, to_move == 3, score == 5]
  Half right is wrong:
    given: {identity 2: [purple_violin]}
    play: unmask 2 purple trunk
    expect: ["winners == [seat(2)]"]
  A player swaps only once:
    given: {identity 1: [grey_trunk], berths: [green_hatbox, purple_trunk]}
    play: ["swap #1", "peek #1"]
    refuse: ["swap #1"]
    expect: [green_hatbox in identity, top(berths) is grey_trunk]
  The train arrives:
    options: {stations: 1}
    play: [ask 2 grey, ask 1 grey]
    expect: [count(winners) == 2]
