title: Tickets, in code
idea: A validator is a function from one record to every reason that it is bad.
hints:
  - Add one `if` for each rule, which pushes a reason. `console.log(record)` shows what you are given.
  - A value can be missing in three ways here, as `""`, as `null`, or with no key at all. `!value` is true for each. For a list of allowed values, use `["a", "b"].includes(value)`.
  - For the address, split it at `@`. There must be exactly two parts, the first not empty and the second with a dot in it, and no space in either. Do not list the characters that are allowed, or you will forget some.
task:
  type: rows
  scenario: tickets
  min_f1: 0.9
  must_catch: [missing_id, short_body, bad_priority, bad_email]
  lessons:
    missing_id: JSON has three ways to be missing. A value may be empty text, null, or have no key at all.
    short_body: Check the length. A body of 9 characters or fewer is too short.
    bad_priority: A closed set. Compare with the allowed values exactly, capitals included.
    bad_email: Having an `@` is not enough. An address has one, with something on both sides and no spaces.
    ten_characters: Mind the edge. "10 or more" allows 10 itself.
    unusual_email: A rule that is too strict rejects real people. An address may have a `+` and several dots.
    no_name: Check only what was asked. A ticket needs no name.
