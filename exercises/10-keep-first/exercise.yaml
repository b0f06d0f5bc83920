title: Keep the first copy
idea: Tidy values before you compare them, and keep one of each.
hints:
  - Look at the `email` column of the sample. Would a computer see `Ana@example.com` and `ana@example.com` as equal?
  - A column takes a `normalize` key, which changes the letter case before any rule looks at the value. Its choices are `lower`, `upper` and `title`.
  - "`unique: true` sets aside every copy, the first one too. The key has one other setting, `keep_first`. You need both changes, on the `email` line."
task:
  type: rows
  scenario: signups
  min_f1: 1
  lessons:
    copy: Normalise before you compare. Addresses that differ only in capitals or spaces belong to one person.
    first_copy: Keep the first copy. It is a real sign-up, and only the ones after it are bad.
    missing_email: A missing value breaks no rule unless the column is required.
    no_name: Check only what was asked. A sign-up needs no name.
