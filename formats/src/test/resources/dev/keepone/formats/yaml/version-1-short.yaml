# The short forms of the first version, which a file with no version is. Never edit this file.
key-except: id, "a, b"
ignore-case: yes
trim: name
min: cost
max: [at, id]
any: phone
keep: none
ties: any
rename: new=old
max-removed: 500
