title: Ricochet Robots rules
parts:
  - name: Sliding
    weight: 30
    cases:
      - name: stops at an inner wall
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 0
          $
        moves: |
          A right
        expect: |
          .-.-.-.-.
          |  A|   |
          . . . . .
          |*      |
          . . . .-.
          |B      |
          .-.-.-.-.
      - name: stops at the border
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 0
          $
        moves: |
          B right
        expect: |
          .-.-.-.-.
          |A  |   |
          . . . . .
          |*      |
          . . . .-.
          |      B|
          .-.-.-.-.
      - name: stops at another robot, which stays
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 0
          $
        moves: |
          B right
          A right
          A down
          A right
        expect: |
          .-.-.-.-.
          |   |   |
          . . . . .
          |*      |
          . . . .-.
          |    A B|
          .-.-.-.-.
      - name: passes over a goal
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 2 2
          $
        moves: |
          B right
        expect: |
          .-.-.-.-.
          |A  |   |
          . . . . .
          |       |
          . . . .-.
          |    * B|
          .-.-.-.-.
  - name: Illegal moves
    weight: 30
    cases:
      - name: cannot push against a wall
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 0
          $
        moves: |
          B right
          B up
        error: no-movement
      - name: cannot push against a robot
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 3
          $
        moves: |
          A down
          B up
        error: no-movement
      - name: names only robots on the board
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 0
          $
        moves: |
          C left
        error: unknown-robot
      - name: needs a direction
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 0
          $
        moves: |
          A sideways
        error: syntax
  - name: Winning
    weight: 20
    cases:
      - name: wins by stopping on the goal
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 0
          $
        moves: |
          A down
          quit
        expect: |
          .-.-.-.-.
          |   |   |
          . . . . .
          |A      |
          . . . .-.
          |B      |
          .-.-.-.-.
      - name: ends with the win
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 0
          $
        moves: |
          A down
          B right
        error: after-finish
      - name: plays on from another robot's goal
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 0 B
          $
        moves: |
          A down
          A right
        expect: |
          .-.-.-.-.
          |   |   |
          . . . . .
          |*     A|
          . . . .-.
          |B      |
          .-.-.-.-.
  - name: Undo and revert
    weight: 20
    cases:
      - name: undoes two moves of three
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 0
          $
        moves: |
          A right
          B right
          A down
          undo
          undo
        expect: |
          .-.-.-.-.
          |  A|   |
          . . . . .
          |*      |
          . . . .-.
          |B      |
          .-.-.-.-.
      - name: reverts to the start
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 0
          $
        moves: |
          A right
          B up
          revert
        expect: |
          .-.-.-.-.
          |A  |   |
          . . . . .
          |*      |
          . . . .-.
          |B      |
          .-.-.-.-.
      - name: cannot undo a revert
        board: |
          3 4
          0 1 R
          1 3 B
          -1 -1
          A 0 0
          B 2 0
          * 1 0
          $
        moves: |
          A right
          revert
          undo
        error: nothing-to-undo
