"""Words and sounds that people say while they think."""

# Skipped at the start of a command.
FILLERS = frozenset(
    ("um", "uh", "er", "erm", "oh", "ok", "okay", "so", "well", "please", "alright", "hey")
)

# Patterns, since these are written at any length: "ummm".
GRUNT = r"u+[mh]+|h+m+|e+r+m+"  # Never meant as a word.
HESITATION = rf"{GRUNT}|e+r+|a+h+|mm+"  # ERR, AH and MM may also be answers.
