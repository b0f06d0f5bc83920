# Each line wires one output of a step to the steps that get it.
extract.rows: [publish]
