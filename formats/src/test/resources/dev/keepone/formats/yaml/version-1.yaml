# Users have files like this one. Every release must read it with the same meaning, so never edit it.
version: 1
description: Every field of the first version
key: [email, "007", country]
ignore-case: [email]
trim: true
order-by:
  - any: phone
  - max: updated_at
    allow-text: false
  - min: cost
  - '"unit, price" desc nulls first'
  - id
keep: last
null-keys: equal
ties: first-when-null
select: [email, phone, cost]
drop: [phone]
rename:
  address: email
modify: drop cost
rank-column: place
all-rows: true
max-removed: 2.5%
types:
  updated_at: timestamp:dmy
schema:
  email: varchar(200)
  cost: decimal(10,2)
partitions: 8
