name: sokoban-check
description: Judges Sokoban and Ricochet Robots move logs, or grades a repository on an assignment.
inputs:
  files:
    description: The game files or folders, one on each line. With an assignment, the folder of the work, which is . by default.
  board:
    description: The starting board. Ricochet needs it, and Sokoban may find it in or beside the game file.
  assignment:
    description: An assignment's file, to grade the work by.
  game:
    description: sokoban or ricochet.
    default: sokoban
  sandbox:
    description: For an assignment with a program, bwrap, or none to give it the rights of the job.
    default: bwrap
outputs:
  score:
    description: The assignment's mark. It is empty if there is none.
    value: ${{ steps.judge.outputs.score }}
  max-score:
    description: The assignment's full marks.
    value: ${{ steps.judge.outputs.max-score }}
runs:
  using: composite
  steps:
    - name: Build
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && node .config/build.js
    - name: Judge
      id: judge
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.ci/action"
      env:
        FILES: ${{ inputs.files }}
        BOARD: ${{ inputs.board }}
        ASSIGNMENT: ${{ inputs.assignment }}
        GAME: ${{ inputs.game }}
        SANDBOX: ${{ inputs.sandbox }}
