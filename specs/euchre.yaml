playspec: 1
name: Euchre
about: |
  Name trumps, then take three of five tricks with your partner. The jack of trumps is highest;
  next comes the other jack of that colour, which counts as a trump. The makers score 1, or 2 for
  all five tricks, or 4 for all five alone. If they fail, the defenders score 2.
players: 4
teams: 2

options:
  target: {default: 10, about: The points that win the game.}
  deals: {default: 0, range: 0..999, about: Stop after this many deals. 0 plays to the target.}
  stick_the_dealer: {default: false, about: "The dealer may not pass twice, so no deal is thrown in."}

cards:
  standard: {ace: high, ranks: 9..A}

zones:
  deck: {visible: nobody}
  upcard: {visible: everyone}
  hand: {per: player, visible: owner}
  trick: {visible: everyone}
  played: {visible: nobody}

vars:
  points: {per: team, start: 0}
  tricks: {per: team, start: 0}
  dealt: {start: 0, shown: false}
  dealer: seat(4)
  leader: seat(1)
  maker: {type: seat, start: none}
  trump: {one_of: suits, start: none}

formulas:
  trump_colour: red if trump == hearts or trump == diamonds else black
  is_bower(card): card.rank == jack and card.colour == trump_colour
  suit_of(card): trump if is_bower(card) else card.suit
  led: suit_of(bottom(trick))
  follows: (hand where suit_of(it) == led) or hand
  power(card): >
    (41 if card.suit == trump else 40) if is_bower(card)
    else 20 + card.rank if card.suit == trump
    else card.rank if card.suit == led else 0

actions:
  order_up:
    about: Make the upcard's suit trumps. The dealer swaps a card for it.
    do:
      - do make_trumps(top(upcard).suit)
      - as dealer: choose discard
  call:
    about: Make another suit trumps.
    choose:
      suit: suits - top(upcard).suit
    do: do make_trumps(suit)
  discard:
    about: Put a card away, and take the upcard.
    choose:
      card: hand
    do:
      - move card to played
      - move upcard to hand
  alone:
    about: Play without your partner.
    do: set partner.out to true
  together:
    about: Play with your partner.
  play:
    about: Follow suit if you can. Both jacks of the trump colour are trumps.
    choose:
      card: follows if any(trick) else hand
    do: move card to trick

steps:
  deal_hands:
    - move cards to deck
    - shuffle deck
    - deal 5 from deck to hand
    - draw 1 from deck to upcard
    - reset tricks, maker, trump
  make_trumps(suit):
    - set trump to suit
    - set maker to player
  bidding:
    - each player from dealer + 1:
        - if not maker: choose order_up or pass
    - each player from dealer + 1:
        - if maker: stop
        - if stick_the_dealer and player == dealer: choose call
          else: choose call or pass
  play_trick:
    - each player from leader: choose play
    - set leader to highest(trick, power(it)).played_by
    - add 1 to leader.tricks
    - move trick to played
  score_deal:
    - as maker:
        - if tricks < 3: add 2 to (maker + 1).points
          else: add (1 if tricks < 5 else 4 if partner.out else 2) to points
        - set partner.out to false

setup: do deal_hands

play:
  - repeat:
      - do bidding
      - if maker:
          - as maker: choose alone, together
          - set leader to after(dealer)
          - repeat 5 times: do play_trick
          - do score_deal
      - add 1 to dealt
      - if dealt == deals: end game because the last deal is over
      - if max(teams.points) >= target: end game because a team has reached the target
      - set dealer to dealer + 1
      - do deal_hands

score: points
estimate: points
estimate_after: 60

examples:
  The left bower must follow a trump lead:
    given: {trump: hearts, hand 1: [9H], hand 2: [JD, AS]}
    at: play_trick
    play: [play 9H]
    refuse: [play AS]
  The left bower does not follow its printed suit:
    given: {trump: hearts, hand 1: [9D], hand 2: [JD, 10D]}
    at: play_trick
    play: [play 9D]
    refuse: [play JD]
  The left bower beats the ace of trumps:
    given: {trump: hearts, hand 1: [AH], hand 2: [JD], hand 3: [KH], hand 4: [JS]}
    at: play_trick
    play: [play AH, play JD, play KH, play JS]
    expect: [leader == 2]
  The suit that was turned down cannot be called:
    given: {upcard: [9S]}
    play: [pass, pass, pass, pass]
    refuse: [call spades]
  A lone maker's partner sits out:
    given: {hand 4: [9C, 10C, JC, QC, KC]}
    play: [pass, pass, order_up, discard 9C, alone]
    expect: [to_move == 2]
  A deal that is thrown in still counts:
    options: {deals: 1}
    play: [pass, pass, pass, pass, pass, pass, pass, pass]
    expect: [over, score == 0]
