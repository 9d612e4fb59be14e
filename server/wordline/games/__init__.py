"""The rules of both games. They know seat numbers, and nothing of phones, clocks or stores."""
