title: Design the pipeline
idea: Checks protect you only if they stand between the source and the readers, and someone hears when they stop a batch.
hints:
  - Start with the ordinary day. Rows must pass through `check` on their way to `publish`, and each of its outputs needs somewhere to go.
  - When the connection drops, half of the rows have already come, and they are all valid. Which step makes them wait for the rest?
  - Two outputs carry no rows and only say that something went wrong. Those, and no others, should wake somebody. The whole design has six wires.
task:
  type: pipeline
  days:
    - { story: Every row is good, good: [800, 1200] }
    - { story: A few rows are bad, good: [800, 1200], bad: [5, 30] }
    - { story: A third of the rows are bad, good: [600, 700], bad: [300, 350] }
    - { story: The connection drops halfway, good: [800, 1200], breaks_off: true }
